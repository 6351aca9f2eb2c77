;; A bs_scroll that counts the position in scroll_y between the ends of the map. After a step it goes
;; on with the macro stepped_up or stepped_down.

        section scroll_step

; Moves the window A steps down the map. Spoils AF, BC, DE, HL and the second set.
bs_scroll:
        if SCREENS
        nop                     ; or ret, while a screen is shown
        endif
        inc a
        jr nz,scroll_down
        ld de,(scroll_y)
.first: ld hl,0                 ; less the first position, less 1
        add hl,de
        if LOOPS
        call nc,scroll_to_last
        else
        ret nc
        endif
        dec de
        ld (scroll_y),de
        stepped_up

scroll_down:
        cp 2
        jr nz,.many
.y:     ld de,0
.last:  ld hl,0                 ; less the last position
        add hl,de
        if LOOPS
        call c,scroll_to_first
        else
        ret c
        endif
        inc de
        ld (scroll_y),de
        stepped_down
.many:  dec a
        jp scroll_many

scroll_y equ scroll_down.y+1

        if LOOPS
scroll_to_first:
        if CHANGES
        call changes_to_first
        endif
        ld de,(scroll_first)
        ret

scroll_to_last:
        if CHANGES
        call changes_to_last
        endif
        ld de,(scroll_last)
        ret
        endif

; Makes HL the position, between the ends of the present map. Spoils AF and DE.
scroll_count_from:
        ld (scroll_y),hl
        ld hl,(scroll_first)
        ld de,(scroll_last)
        call scroll_limits
        ld (bs_scroll.first+1),hl
        ld (scroll_down.last+1),de

scroll_position:
        ld hl,(scroll_y)
        ret
