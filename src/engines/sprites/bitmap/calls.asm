;; Stores \1 at HL, and adds to A the bits that this changes. Spoils E.
        macro store_changed
        ld e,a
        ld a,(hl)
        ld (hl),\1
        xor \1
        or e
        endm

        section bs_calls

; Makes the sprite in slot A take one step in direction L on every update. Spoils AF, C and HL.
bs_head:
        ld c,l
        find_slot
        ld a,(hl)
        and TABLE_BITS
        add a,c
        add a,c
        add a,c
        ld (hl),a
        ret

_bs_show:
        exx                     ; C passes x and y on the stack
        pop hl
        exx
        pop de
        pop bc
        exx
        push hl
        exx
; Shows image L in slot A at x = DE, y = BC. Spoils AF, BC, DE and HL.
bs_show:
        push af
        push hl
        call bs_move
        pop hl
        pop af
        call bs_image
        to_field SLOT_IMAGE,SLOT_FLAGS
        res 0,(hl)
        to_field SLOT_FLAGS,SLOT_ROUTINE
        if EXACT&&!PAGED
        ld a,(hl)
        cp lo(bs_hidden)
        ret c
        jp bs_start_afresh      ; the survey has been passing it by
        else
        jp bs_mark_changed
        endif

_bs_move:
        pop hl                  ; C passes y on the stack
        pop bc
        push hl
; Moves the sprite in slot A to x = DE, y = BC. Spoils AF, BC, DE and HL.
bs_move:
        call bs_find
        to_grid
        push hl
        to_field SLOT_ROUTINE,SLOT_X
        ld a,(hl)
        ld (hl),e
        xor e
        inc l
        store_changed c
        to_field SLOT_X,SLOT_X_HIGH
        store_changed b
        dec l
        store_changed d
        pop hl
        ret z                   ; it is there already
        if !WALKS
        jr bs_detach
        else
        call bs_detach
; Gives the changed slot at HL the next image of its walk. Spoils AF and HL.
bs_walk_on:
        push de
        push hl
        call bs_shape_of
        ex de,hl
        pop hl
        to_field SLOT_ROUTINE,SLOT_IMAGE
        ld a,(de)
        add a,(hl)
        ld (hl),a
        inc de
        inc l
        ld a,(de)
        adc a,(hl)
        ld (hl),a
        pop de
        ret
        endif

bs_find:
        find_slot
        ret

; HL = the record of slot A, detached. Spoils AF.
bs_open:
        call bs_find
; Unless the slot at HL is changed or hidden already, notes how to erase it and makes it changed.
bs_detach:
        if PAGED
        ret
        else
        compare_with_changed
        ret nc
.attached:
        push bc
        ld c,(hl)
        inc l
        ld b,(hl)
        if WALKS
        to_field SLOT_ROUTINE+1,SLOT_IMAGE
        ld a,c
        and lo(-TABLE_SIZE*PHASES)
        ld (hl),a
        inc l
        ld (hl),b
        to_field SLOT_IMAGE+1,SLOT_EXIT+1
        else
        to_field SLOT_ROUTINE+1,SLOT_EXIT+1
        endif
        ld (hl),b
        dec l
        ld a,c
        and TABLE_BITS
        or TABLE_ERASE
        ld (hl),a
        to_field SLOT_EXIT,SLOT_ROUTINE
        pop bc
        endif
bs_mark_changed:
        ld a,(hl)
        and HEADING_BITS
        or lo(bs_changed)
        ld (hl),a
        inc l
        ld (hl),hi(bs_changed)
        dec l
        ret

; Makes the slot at HL changed, with nothing to erase.
bs_start_afresh:
        call bs_mark_changed
        to_field SLOT_ROUTINE,SLOT_EXIT
bs_mark_erased:
        ld (hl),lo(bs_erased)
        inc l
        ld (hl),hi(bs_erased)
        ret

; Gives the sprite in slot A image L. Spoils AF and HL.
bs_image:
        push de
        ld h,0
        rept 5+PHASE_SHIFT
        add hl,hl
        endm
        ld de,bs_tables
        add hl,de
        ex de,hl
        call bs_open
        to_field SLOT_ROUTINE,SLOT_IMAGE+1
        ld (hl),d
        dec l
        ld (hl),e
        pop de
        ret

; Hides the sprite in slot A, and stops it. Spoils AF and HL.
bs_hide:
        call bs_open
        ld a,(hl)
        and TABLE_BITS
        or TABLE_DRAW
        ld (hl),a
        to_field SLOT_ROUTINE,SLOT_FLAGS
        set 0,(hl)
        ret

; DE = x of the sprite in slot A. Spoils AF and HL.
bs_x:   call bs_find
bs_x_of:
        to_pixels X_SHIFT,X_BIAS

; DE = y of the sprite in slot A. Spoils AF and HL.
bs_y:   call bs_find
bs_y_of:
        inc l
        to_pixels Y_SHIFT,Y_BIAS

; Hides every sprite, without erasing it. Spoils AF, B and HL.
bs_forget:
        ld b,SLOT_COUNT
.slot:  ld a,b
        dec a
        call bs_hide
        to_field SLOT_FLAGS,SLOT_ROUTINE
        call bs_start_afresh
        if PAGED
        to_field SLOT_EXIT+1,SLOT_OTHER_PAGE+2
        call bs_mark_erased
        endif
        djnz .slot
        ret

; From the record at HL, HL = its shape. Spoils AF and DE.
bs_shape_of:
        to_field SLOT_ROUTINE,SLOT_X
        ld e,(hl)
        to_field SLOT_X,SLOT_IMAGE+1
        ld d,(hl)
        dec l
        ld l,(hl)
        ld h,d
        add_phase e
        or TABLE_SHAPE
        ld l,a
        ld a,(hl)
        inc l
        ld h,(hl)
        ld l,a
        ret

; From the record at HL: DE, BC = the pixel at the top left of its frame, and IX = its shape.
bs_corner_of:
        push hl
        call bs_shape_of
        ex (sp),hl
        pop ix
        push hl
        call bs_y_of
        ld b,d
        ld c,e
        pop hl
        if HOT_SPOTS
        call bs_x_of
        ld a,c
        sub (ix+SHAPE_HOT_SPOT+1)
        ld c,a
        jr nc,.across
        dec b
.across:
        ld a,e
        sub (ix+SHAPE_HOT_SPOT)
        ld e,a
        ret nc
        dec d
        ret
        else
        jp bs_x_of
        endif
