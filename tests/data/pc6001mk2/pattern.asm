; Fills a stripe of the second page with every pen, in no simple order, and shows it.
        section second_page, blank, at $4000
        ds $4000

        section pattern
bs_main:
        ld hl,$4000+40*30
.byte:  push hl
        call bs_random
        pop hl
        ld (hl),a
        inc hl
        bit 7,h
        jr z,.byte
        ld a,1
        show_page
        ret
