;; The pass before drawing. It erases every sprite that is changed or may lie over an earlier one,
;; so that the rest can use compiled moves, which take no heed of what is under them.

;; Exchanges ADDRESS, EXIT and BOX with the other page's, which are kept side by side. SP points
;; at the record, before and after.
        macro swap_pages
        ld hl,SLOT_OTHER_PAGE
        add hl,sp
        ld sp,hl
        pop bc
        pop de
        pop af
        ld (.other+1),sp
        exx
        ld sp,hl
        exx
        pop hl
        pop hl
        push bc
        ld b,h
        ld c,l                  ; ADDRESS
        pop hl
        pop hl
        ex de,hl
        ex (sp),hl
        ex de,hl                ; EXIT
        pop hl
        pop hl
        push af                 ; BOX
.other: ld sp,0
        push hl
        push de
        push bc
        exx
        ld sp,hl
        exx
        endm

        section bs_survey_state

bs_survey:
        ld hl,bs_note_changed
        ld (bs_after_erase),hl
        if TESTS_TOUCHING
        xor a
        ld (bs_noted),a
        endif
        ld hl,bs_slots
        jr bs_survey_next.this

bs_survey_pause:
        let_interrupts_in
bs_survey_next:
        exx
        add hl,de
.this:  ld sp,hl
        exx
        if PAGED
        swap_pages
        endif
        pop de
        pop hl
        pop bc
        if !PAGED&&!TESTS_TOUCHING
        or 1
        endif
        if !PAGED&&TESTS_TOUCHING
        ld a,e
        and HEADING_BITS
        add a,a
        add a,lo(bs_steps)                      ; never 0
        endif
        ret

bs_survey_end:
        let_interrupts_in
        ld hl,bs_place
        ld (bs_after_erase),hl
        jp bs_draw_all

;; Notes the position DE, and looks for an earlier sprite within reach of it. C and B are the
;; highest x and y that such a one can have. Goes on to the next slot if there is none.
        macro note_and_look
        ld hl,(bs_noted)
        ld (hl),e
        ld h,hi(bs_noted_y)
        ld (hl),d
        ld d,l
        inc l
        ld h,hi(bs_noted_x)
        ld (bs_noted),hl
        ld l,-1
        ld e,SPAN_X
        if LONG_SURVEY
        let_interrupts_in
        endif
.look:  inc l
        ld a,c
        sub (hl)
        cp e
        jp nc,.look
        ld h,hi(bs_noted_y)
        ld a,b
        sub (hl)
        ld h,hi(bs_noted_x)
        cp SPAN_Y
        jr nc,.look
        ld a,l
        cp d
        jp z,bs_survey_next     ; it has only found itself
        endm

; A changed slot has been erased, and has taken its step.
bs_note_changed:
        if TESTS_TOUCHING
        ld hl,SLOT_FLAGS-SLOT_ADDRESS
        add hl,sp
        bit 0,(hl)
        jp nz,bs_survey_next
        inc l
        ld (hl),0
        pop de
        pop de
        ld a,e
        add a,REACH_X
        ld c,a
        ld a,d
        add a,REACH_Y
        ld b,a
        note_and_look
        endif
bs_note_covers:
        if EXACT
        exx
        ld b,h
        ld a,l
        or SLOT_COVERS
        ld c,a
        ld a,1
        ld (bc),a
        exx
        endif
        jp bs_survey_next

        if EXACT&&!PAGED
; The EXIT of an attached slot: Z from a move at an edge, NZ from the survey.
bs_attached:
        jp z,bs_edge
        if TESTS_TOUCHING
        ld l,a
        ld h,hi(bs_steps)
        ld sp,hl
        pop hl
        add hl,bc
        ex de,hl
        pop hl
        add hl,bc
        ld b,h
        ld c,l
        note_and_look
        endif
        ld sp,(bs_stack)
        ld hl,bs_resume_survey
        ld (bs_after_erase),hl
        exx
        call bs_detach
        ld sp,hl
        exx
        pop hl
        jp bs_erase_slot

bs_resume_survey:
        ld hl,bs_note_changed
        ld (bs_after_erase),hl
        jr bs_note_covers
        endif

        if TESTS_TOUCHING
bs_noted:
        dw bs_noted_x           ; where the next position goes

        section bs_noted_x_state, align 256, blank
bs_noted_x:
        ds SLOT_COUNT

        section bs_noted_y_state, align 256, blank
bs_noted_y:
        ds SLOT_COUNT
        endif
