        section bs_moved

; A shared mover has taken the step and erased what is left behind, and the image now draws itself.
; A holds the bits of ROUTINE that change with the phase.
bs_moved:
        exx
        xor (hl)
        ld (hl),a
        ld sp,hl
        exx
        pop hl
        if WALKS
        ex de,hl
        or HEADING_BITS
        ld l,a
        ld h,d
        ld a,(hl)
        dec l
        ld l,(hl)
        ld h,a                  ; its shape
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        add hl,de               ; the next image of its walk
        push hl
        pop af
        ld a,l
        endif
        and TABLE_BITS
        or TABLE_DRAW
        ld l,a
        jp (hl)
