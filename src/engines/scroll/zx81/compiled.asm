;; Rows as routines. scroll_rows has the address of each row's routine, which draws the cells in
;; which it differs from scroll_usual, in the screen row at DE and again BC bytes on. Under the
;; moving pointer, the word before each is the address of its opposite, which puts the usual cells back.

;; In the screen row at DE and its twin, replaces the row that leaves by the one \1 below the top,
;; and goes on to \2.
        macro replace_row
        ld hl,(scroll_y)
        add hl,hl
        ld bc,scroll_rows+2*(\1)
        add hl,bc
        ld bc,\2
        push bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        push bc                 ; the eraser returns into the new row's routine
        if \1
        ld bc,-4*WINDOW_HEIGHT
        else
        ld bc,4*WINDOW_HEIGHT
        endif
        add hl,bc
        ld a,(hl)
        dec hl
        ld l,(hl)
        ld h,a
        dec hl
        ld a,(hl)
        dec hl
        ld l,(hl)
        ld h,a
        ld bc,TWIN
        jp (hl)
        endm

        section row_at

; Unpacks row HL to DE.
row_at: push hl
        push de
        bit 0,l
        ld hl,scroll_usual
        jr z,.even
        ld hl,scroll_usual+WINDOW_WIDTH
.even:  ld bc,WINDOW_WIDTH
        ldir
        pop hl
        ld de,-1-WINDOW_X
        add hl,de
        ex de,hl
        ld hl,scroll_rows
        pop bc
        add hl,bc
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld bc,0
        jp (hl)
