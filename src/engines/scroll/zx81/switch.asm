;; When maps use different designs, each design has its own copy of the calls, under a prefix. These
;; lead to those of the present map.

;; Map \1 is number \3 of the design \2.
        macro choose_map
        cp \1
        jr nz,.other\@
        ld a,\3
        jp \2chosen
.other\@:
        endm

        macro choose_design
\1chosen:
        ld hl,\1bs_scroll
        ld (bs_scroll.design+1),hl
        ld hl,\1bs_scroll_to
        ld (bs_scroll_to.design+1),hl
        ld hl,\1bs_scroll_y
        ld (bs_scroll_y+1),hl
        ld hl,\1bs_map_at
        ld (bs_map_at+1),hl
        if SCREENS
        ld hl,bs_scroll
        ld (hl),0
        endif
        jp \1bs_scroll_map
        endm

        section scroll_switch

; Moves the window A steps down the map. Spoils AF, BC, DE, HL and the second set.
bs_scroll:
        if SCREENS
        nop                     ; or ret, while a screen is shown
        endif
.design:
        jp 0

; Shows position HL of the present map, or the nearer end. Spoils the same.
bs_scroll_to:
        if SCREENS
        xor a
        ld (bs_scroll),a
        endif
.design:
        jp 0

; DE = the position. Spoils AF, BC and HL.
bs_scroll_y:
        jp 0

; A = what the map has at x = A, y = DE, in quarter cells. Spoils F, BC, DE, HL and the second set.
bs_map_at:
        jp 0

; Shows position DE of map A. Spoils AF, BC, DE, HL and the second set.
bs_scroll_map:
