;; Draws A columns of \1 rows, each \2 bytes apart, from the pixels at SP to the screen at HL. With
;; \3 it lets interrupts in after each column. It is written for two planes.
        macro pour
        assert PLANES==2
        ld bc,\2-(PLANES-1)*PLANE_STRIDE
        if MASKED
        exx
        ld b,a
        exx
        endif
.column:
        rept \1
        pop de
        if MASKED
        ld a,d
        xor (hl)
        and e
        xor (hl)
        ld (hl),a
        set PLANE_BIT,h
        dec sp
        pop af
        xor (hl)
        and e
        xor (hl)
        ld (hl),a
        else
        ld (hl),e
        set PLANE_BIT,h
        ld (hl),d
        endif
        add hl,bc
        endm
        ld de,1-\1*\2
        add hl,de
        if \3
        ld (bs_last_slot+SLOT_ADDRESS),sp      ; a field that is never used
        let_interrupts_in
        ld sp,(bs_last_slot+SLOT_ADDRESS)
        endif
        if MASKED
        exx
        dec b
        exx
        else
        dec a
        endif
        jp nz,.column
        next_slot
        endm
