        section bs_moved

; A shared mover has taken the step and erased what is left behind, and the image now draws itself.
bs_moved:
        exx
        ld sp,hl
        exx
        pop hl
        ld a,l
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
