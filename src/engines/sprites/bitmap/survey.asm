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
        ld hl,bs_slots
        jr bs_survey_next.this

bs_survey_pause:
        let_interrupts_in
        if !EXACT
bs_note_changed:
        endif
bs_survey_next:
        exx
.after: add hl,de
.this:  ld sp,hl
        exx
        if PAGED
        swap_pages
        endif
        pop de
        pop hl
        pop bc
        if !PAGED
        ld a,e
        and HEADING_BITS
        add a,lo(bs_steps)
        endif
        ret

bs_survey_end:
        let_interrupts_in
        ld hl,bs_place
        ld (bs_after_erase),hl
        jp bs_draw_all

        if EXACT
; The current slot may lie over an earlier one, so it must be erased now and drawn through masks.
bs_cover:
        exx
        ld b,h
        ld a,l
        or SLOT_COVERS
        ld c,a
        ld a,1
        ld (bc),a
        if PAGED
        exx
        jp bs_survey_next
        else
        ld sp,(bs_stack)
        compare_with_changed
        jp nc,bs_survey_next.after         ; it is changed, and so is erased already
        call bs_detach.attached
        ld sp,hl
        exx
        ld hl,.erased
        ld (bs_after_erase),hl
        pop hl
        jp bs_erase_slot
.erased:
        ld hl,bs_note_changed
        ld (bs_after_erase),hl
        jp bs_survey_next
        endif
        endif
