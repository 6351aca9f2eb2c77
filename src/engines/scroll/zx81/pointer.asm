;; The moving display pointer. Each display file is two screens long, and D_FILE slides over it a
;; row at a time. A new row is written twice, 24 rows apart, so that the pointer can wrap. The panel
;; slides too, and compiled code repaints the cells in which it differs from itself a row away: the
;; macros repaint_down and repaint_up, and the routine repaint_wrap.
;;
;; Each file starts FIRST_SLIDE bytes into a page. That is a multiple of 32, so the low five bits of
;; the pointer count the rows that it has slid.

TWIN equ 24*STRIDE
LAST_SLIDE equ FIRST_SLIDE+23*STRIDE
BOTTOM_ROW equ WINDOW_Y+WINDOW_HEIGHT-1

;; HL = the upper of the two places of screen row \1, given the new pointer on top of the stack.
        macro upper_place
        pop hl
        push hl
        if \1
        ld a,l
        and 31
        cp 24-(\1)
        ld de,(\1)*STRIDE
        jr c,.upper\@
        ld de,(\1)*STRIDE-TWIN
.upper\@: add hl,de
        endif
        endm

        macro new_row_up
        upper_place WINDOW_Y
        endm

        macro new_row_down
        if BOTTOM_ROW==23
        ld hl,(scroll_hidden)   ; where the row that has just left the top was
        else
        upper_place BOTTOM_ROW
        endif
        endm

;; Writes the new row to the upper of its places, which is in HL. \1 and \2 are for unpack_new_row.
        macro write_new_row
        if COMPILED
        ex de,hl
        replace_row \1,pointer_show
        else
        ld de,1+WINDOW_X
        add hl,de
        ex de,hl
        push de
        unpack_new_row \1,\2
        endif
        endm

;; Wraps the pointer in HL, and brings in screen row \1. If that is \2, the middle row of the file,
;; it has no twin to write, which pays for the longer repainting.
        macro wrap
        push hl
        call repaint_wrap
        new_row_\4
        write_new_row \3,\4
        if !COMPILED
        if \1==\2
        pop de
        jp pointer_show
        else
        jp pointer_twin
        endif
        endif
        endm

        section scroll_pointer

scroll_up_rows:
        ld hl,(scroll_hidden)
        ld a,l
        if FIRST_SLIDE
        cp FIRST_SLIDE
        else
        or a
        endif
        jp z,pointer_wrap_up
        ld bc,-STRIDE
        add hl,bc
        push hl
        repaint_up
        new_row_up
        write_new_row 0,up
        if !COMPILED
        jp pointer_twin
        endif

pointer_wrap_up:
        ld l,lo(LAST_SLIDE)
        rept hi(LAST_SLIDE)
        inc h
        endm
        wrap WINDOW_Y,0,0,up

pointer_wrap_down:
        ld l,FIRST_SLIDE
        rept hi(LAST_SLIDE)
        dec h
        endm
        wrap BOTTOM_ROW,23,BOTTOM,down

scroll_down_rows:
        ld hl,(scroll_hidden)
        ld a,l
        cp lo(LAST_SLIDE)
        jr z,pointer_wrap_down
        ld bc,STRIDE
        add hl,bc
        push hl
        repaint_down
        new_row_down
        write_new_row BOTTOM,down

        if !COMPILED
pointer_twin:
        pop de
        ld hl,TWIN
        add hl,de
        ex de,hl
        copy_row
        endif

pointer_show:
        if FIELDS
        pop de
        push de
        repaint_fields
        endif
        ld hl,(D_FILE)
        ld (scroll_hidden),hl
        pop hl
        ld (D_FILE),hl
        shown

; Copies scroll_row to row A of the hidden file's window, and to its twin.
scroll_put:
        ld c,a
        call scroll_hidden_row
        ld a,(scroll_hidden)
        and 31
        add a,c
        cp 24-WINDOW_Y
        ld de,TWIN
        jr c,.twin
        ld de,-TWIN
.twin:  push hl
        add hl,de
        call scroll_copy_row
        pop hl
        jp scroll_copy_row
