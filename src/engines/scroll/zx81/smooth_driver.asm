;; The split-row display driver. Each scanline runs three pieces of screen: the left of the panel, a
;; row of the window, and the right of the panel. Jumps among the characters lead from one to the
;; next, and show as white:
;;
;;   panel row:   0, left cells, JP (HL),        right cells, RET
;;   window row:  cells, EXX, JP (HL)
;;
;; A window row holds characters that look the same on every line, and lasts four scanlines, so the
;; window can start on any scanline while the panel stays still. smooth_view says where: its low two
;; bits are the scanline, and the rest count entries of smooth_list, which points at the rows.
;;
;; IY is the panel row and HL' its right part, DE' their stride; HL is the window row, DE the next
;; one, and BC the list. No interrupt ends a line, so each takes exactly 207 T by itself.

LINE_WORK equ 172-4*LINE_COLUMNS ; what the call, the jumps and the characters leave of a line

        macro fetch_row
        ld a,(bc)
        ld e,a
        inc c
        ld a,(bc)
        ld d,a
        inc bc
        endm

        macro next_panel_row
        add iy,de
        if HAS_RIGHT
        add hl,de
        endif
        exx
        endm

;; Starts the eight lines for the window's scanline \1.
        macro start_lines
        if \1==3
        fetch_row
        else
        pause 32
        endif
        exx
        jp .panel_\1
        endm

        section smooth_driver

zx81_own_picture:
        push iy
        exx
        push de
        push hl
        ld hl,smooth_panel+$8000+WINDOW_X+1+RIGHT_GAP-PANEL_STRIDE
        ld de,PANEL_STRIDE
        ld iy,smooth_panel+$8000-PANEL_STRIDE
        exx
        ld ix,.done             ; the row after the panel's last jumps here
        pause 80-LINE_WORK
        ld hl,(smooth_view)
        ld a,l
        srl h
        rr l
        res 0,l
        ld bc,(smooth_list-4*WINDOW_Y-smooth_view_origin/2)&$ffff
        add hl,bc
        ld e,(hl)
        inc l
        ld d,(hl)
        inc hl
        ld b,h
        ld c,l
        ld h,d
        ld l,e
        rra
        jp c,.odd
        rra
        jp c,.two
        start_lines 0
.two:   start_lines 2
.odd:   rra
        jp c,.three
        start_lines 1
.three: start_lines 3

.lines_0:
        call .after_jump
        call .switch
        call .fetch
        call .same
        call .same
.panel_0:
        call .panel_and_switch
        call .fetch
        call .same
        jp .lines_0

.lines_1:
        call .after_jump
        call .fetch
        call .same
        call .switch
.panel_1:
        call .panel
        call .fetch
        call .same
        call .switch
        jp .lines_1

.lines_2:
        call .after_jump
        call .fetch
        call .switch
        call .same
.panel_2:
        call .panel
        call .fetch
        call .switch
        call .same
        jp .lines_2

.lines_3:
        call .after_jump
        call .switch
        call .fetch
        call .same
.panel_3:
        call .panel
        call .switch
        call .fetch
        call .same
        jp .lines_3

.same:  pause 10
.after_jump:
        exx
        pause LINE_WORK-14
        jp (iy)

.fetch: exx
        fetch_row
        pause LINE_WORK-36
        jp (iy)

.switch:
        exx
        ex de,hl
        pause LINE_WORK-8
        jp (iy)

.panel: next_panel_row
        pause LINE_WORK-19-11*HAS_RIGHT
        jp (iy)

.panel_and_switch:
        next_panel_row
        ex de,hl
        if HAS_RIGHT
        inc de                  ; 6 T; the row is not needed again
        else
        pause LINE_WORK-23
        endif
        jp (iy)

.done:  pop hl
        exx
        pop hl
        pop de
        exx
        pop iy
        jp zx81_picture_done

;; The end of a window row.
        macro end_row
        if HAS_RIGHT
        db $d9,$e9
        else
        db $d9,$c9
        endif
        endm

;; Lets the driver show the window again after a screen.
        macro uncover
        if SCREENS
        ld hl,zx81_own_picture
        ld (zx81_next_picture+2),hl
        endif
        endm
