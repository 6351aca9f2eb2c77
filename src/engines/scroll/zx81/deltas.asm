;; Compiled deltas. Each different row is a routine that moves its own few cells: it puts the usual
;; ones back in the row at DE, and draws its own BC bytes away. The panel stays where it is.

;; Moves every row of the hidden window by \1 bytes. \2 is the row that leaves, \3 is how far its
;; routine lies from scroll_y's, and \4 is how far the next one's lies from that.
        macro move_rows
        ld hl,(scroll_y)
        add hl,hl
        ld de,scroll_rows+2*(\3)
        add hl,de
        ld de,\4-1
        ld b,WINDOW_HEIGHT-1
        exx
        ld hl,(scroll_hidden)
        ld de,(WINDOW_Y+\2)*STRIDE
        add hl,de
        ex de,hl
        ld hl,scroll_row-1-WINDOW_X
        or a
        sbc hl,de
        ld b,h                  ; the row that leaves is drawn where it does no harm
        ld c,l
        call deltas_move
        ld bc,\1
        jp deltas_rest
        endm

        section scroll_deltas

scroll_down_rows:
        move_rows -STRIDE,0,-2,4

scroll_up_rows:
        move_rows STRIDE,WINDOW_HEIGHT-1,BOTTOM+2,-4

deltas_rest:
        if WINDOW_HEIGHT>1
        exx
.row:   exx
        ex de,hl
        or a
        sbc hl,bc
        ex de,hl
        call deltas_move
        exx
        djnz .row
        exx
        endif
        ld bc,0                 ; the new row is drawn where it stands
        call deltas_move
        jp scroll_swap

; Runs the routine that HL' names, and moves HL' on by DE'+1.
deltas_move:
        exx
        ld a,(hl)
        inc hl
        exx
        ld l,a
        exx
        ld a,(hl)
        add hl,de
        exx
        ld h,a
        jp (hl)

; Copies scroll_row to row A of the hidden file's window.
scroll_put:
        call scroll_hidden_row
        jp scroll_copy_row
