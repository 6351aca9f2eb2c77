;; Half-cell motion. There are two display files, for even and odd positions. A step brings the
;; hidden one forward by a whole row and then shows it, so nothing on show ever changes, and a step
;; that reverses finds its picture ready.
;;
;; The method provides scroll_down_rows and scroll_up_rows, which update the hidden file and show it,
;; and scroll_put, which copies scroll_row to row A of its window.

BOTTOM equ 2*WINDOW_HEIGHT-2    ; from the window's top row to its last, in half rows
WINDOW_OFFSET equ 1+WINDOW_Y*STRIDE+WINDOW_X

;; Unpacks to DE the row that a step down (\1 = BOTTOM) or up (0) brings in. \2 is down or up.
        macro unpack_new_row
        if CHANGES
        call changes_\2
        else
        ld hl,(scroll_y)
        if \1
        ld bc,\1
        add hl,bc
        endif
        call row_at
        endif
        endm

        macro copy_row
        rept WINDOW_WIDTH
        ldi
        endm
        endm

        macro shown
        if SPRITES
        jp sprites_erase
        else
        ret
        endif
        endm

;; Z if the last step was down, so that the hidden file has the position before this one.
        macro heading_down
        ld a,(scroll_rising)
        or a
        endm

;; For count.asm.
        macro stepped_up
.rows:  jp scroll_up_rows       ; or scroll_reverse, if the last step was down
        endm

        macro stepped_down
.rows:  jp scroll_reverse       ; or scroll_down_rows, if the last step was down
        endm

        section scroll_files

scroll_reverse:
        call scroll_turn_round
        if CHANGES
        call changes_reverse
        endif
scroll_swap:
        ld hl,(scroll_hidden)
        ld de,(D_FILE)
        ld (D_FILE),hl
        ld (scroll_hidden),de
        shown

scroll_turn_round:
        ld a,(scroll_rising)
        xor 1
        ld (scroll_rising),a
        ld hl,scroll_up_rows
        ld de,scroll_reverse
        jr nz,.patch
        ex de,hl
        ld de,scroll_down_rows
.patch: ld (bs_scroll.rows+1),hl
        ld (scroll_down.rows+1),de
        if !MAP_HAS_TEXT
        ld hl,(scroll_first)    ; from the map's rows to those of the hidden file, plus 1
        jr nz,.bias
        inc hl
        inc hl
.bias:  ld (bs_map_at.bias+1),hl
        endif
        if RING
        jp z,ring_turn_down
        jp ring_turn_up
        else
        ret
        endif

; Fills the hidden file with position HL, shows it, and fills the other to go with it.
scroll_jump:
        call scroll_count_from
        call .fill
        call scroll_turn_round
        ld hl,(scroll_covered)
        ld a,h
        or a
        jr nz,.show
        ld hl,(D_FILE)
.show:  ld de,(scroll_hidden)
        ld (D_FILE),de
        ld (scroll_hidden),hl
        xor a
        ld (scroll_covered+1),a
        call scroll_hidden_y
        if CHANGES
        call .fill
        jp changes_settle
        endif
.fill:  xor a
.row:   push af
        push hl
        ld de,scroll_row
        call row_at
        pop hl
        pop af
        push af
        push hl
        call scroll_put
        pop hl
        inc hl
        inc hl
        pop af
        inc a
        cp WINDOW_HEIGHT
        jr c,.row
        ret

; HL = the position that the hidden file has. Spoils AF.
scroll_hidden_y:
        ld hl,(scroll_y)
        dec hl
        heading_down
        ret z
        inc hl
        inc hl
        ret

; HL = row A of the hidden file's window. Spoils AF and DE.
scroll_hidden_row:
        times_stride
        ld hl,(scroll_hidden)
        add hl,de
        ld de,WINDOW_OFFSET
        add hl,de
        ret

; Copies scroll_row to HL.
scroll_copy_row:
        ex de,hl
        ld hl,scroll_row
        ld bc,WINDOW_WIDTH
        ldir
        ret

scroll_rising:
        db 1
