        section bs_runtime_state

; Takes every sprite's step and draws it. Spoils AF, BC, DE, HL, BC', DE' and HL'. Interrupts are
; off for part of the time, and return as they were.
bs_update:
        if PAGED
        call bs_flip
        ld hl,bs_page_is_ready
        inc (hl)
        endif
        take_stack
        ld (bs_erased.allow),a
        ld de,SLOT_SIZE
        if SURVEYS
        jp bs_survey
bs_draw_all:
        exx
        endif
        ld hl,bs_slots
        ld sp,hl
        exx
        ret

; The routine of the records that stand between groups of slots.
bs_pause:
        let_interrupts_in
bs_skip:
        next_slot

        if !PAGED
        if !EXACT
bs_attached:
        endif
; A compiled move comes here, having changed nothing, if the step would cross an edge. So does a
; step that has no compiled move.
bs_edge:
        ld sp,(bs_stack)
        exx
        call bs_detach
        if EXACT
        to_field SLOT_ROUTINE,SLOT_COVERS
        ld (hl),0               ; the survey found it clear
        to_field SLOT_COVERS,SLOT_ROUTINE
        endif
        ld sp,hl
        exx
        pop hl
        endif
bs_erase_slot:
        pop hl
        pop bc
        ret                     ; into the eraser, which ends at bs_erased

bs_erased:
        ld sp,(bs_stack)
.allow: nop
        exx
        ld a,(hl)
        cp lo(bs_changed)+TABLE_DRAW
        call c,bs_step
        di
        ld sp,hl
        exx
        pop hl
        if SURVEYS
.then:  jp bs_place
bs_after_erase equ bs_erased.then+1
        endif

; Draws the changed slot whose ADDRESS SP points at, and attaches it if compiled code can take it
; from here.
bs_place:
        pop hl
        pop bc
        pop hl
        pop hl
        pop hl                  ; its image
        pop de                  ; the high bytes of its position
        pop af
        jp c,bs_vanish
        if EXACT
        ld (.covers+1),a
        endif
        ld a,d
        or e
        jr nz,.clip
        add_phase c
        or TABLE_SHAPE
        ld e,a
        ld d,h
        ld l,a
        ld a,(hl)
        inc l
        ld h,(hl)
        ld l,a
        rept SHAPE_LIMITS
        inc hl
        endm
        check_inside c
        inc hl
        check_inside b
        if HOT_SPOTS||EXACT
        inc hl
        ld (.shape+1),hl
        endif

        exx
        ld a,(hl)
        to_field SLOT_ROUTINE,SLOT_BOX
        ld sp,hl
        to_field SLOT_BOX,SLOT_ROUTINE
        exx
        if PAGED
        ld h,d
        ld a,e
        sub TABLE_SHAPE-TABLE_ERASE
        ld l,a
        else
        xor e
        and HEADING_BITS
        xor e
        ld e,a                  ; the same heading in the image's own table
        ld hl,bs_attached
        endif
        push hl
        push bc
        address_of_step
        if HOT_SPOTS
        ld b,h
        ld c,l
.shape: ld hl,0
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        add hl,bc
        endif
        push hl
        if !PAGED
        push de
        pop af
        endif
        ld a,e
        if EXACT
.covers:
        ld b,0
        djnz .clear
        if HOT_SPOTS
        ld hl,(.shape+1)
        inc hl
        inc hl
        else
.shape: ld hl,0
        endif
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        jp (hl)
.clear:
        endif
        ld h,d
        and TABLE_BITS
        or TABLE_DRAW
        ld l,a
        jp (hl)
.clip:  jp bs_clip

; With two pages it stays changed, since the other page may still show it.
bs_vanish:
        exx
        if !PAGED
        ld a,(hl)
        xor lo(bs_changed)^lo(bs_hidden)
        ld (hl),a
        endif
        ld sp,(bs_stack)
        push hl
        to_field SLOT_ROUTINE,SLOT_EXIT
        if EXACT&&!PAGED
        ld (hl),lo(bs_survey_next)
        inc l
        ld (hl),hi(bs_survey_next)
        else
        call bs_mark_erased
        endif
        pop hl
        exx
        jp bs_skip

; Takes the step of the changed slot at HL, whose ROUTINE has the low byte A. Keeps DE and HL.
bs_step:
        push hl
        ld c,a
        ld b,hi(bs_changed)
        inc c
        inc c
        ld a,(bc)
        ld c,a
        to_field SLOT_ROUTINE,SLOT_X
        call .along
        inc l
        call .along
        pop hl
        if WALKS
        push hl
        call bs_walk_on
        pop hl
        endif
        ret
.along: ld a,(hl)
        rr c
        jr c,.forwards
        rr c
        ret nc
        dec (hl)
        or a
        ret nz
        to_field SLOT_X,SLOT_X_HIGH
        dec (hl)
        jr .back
.forwards:
        rr c
        inc (hl)
        ret nz
        to_field SLOT_X,SLOT_X_HIGH
        inc (hl)
.back:  to_field SLOT_X_HIGH,SLOT_X
        ret
