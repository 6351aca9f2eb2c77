        section bs_scenery

        if BACKGROUNDS
; Shows the first background, and hides every sprite. Spoils AF, BC, DE and HL.
bs_init:
        xor a
; Shows background A, and hides every sprite. Spoils AF, BC, DE and HL.
bs_background:
        ld hl,bs_backgrounds
        look_up_word
        jp (hl)

bs_show_backdrop:
        if MAP_CELLS
        push hl
        ld hl,bs_map
        ld (hl),0
        if MAP_CELLS>1
        ld de,bs_map+1
        ld bc,MAP_CELLS-1
        ldir                    ; a picture has no tiles
        endif
        pop hl
        endif
        jp bs_show_picture

        else
; Clears the window, and hides every sprite. Spoils AF, BC, DE and HL.
bs_init:
        rept PAGES
        ld hl,WINDOW_ADDRESS^(\1*PAGE_XOR)
        ld bc,WINDOW_ROWS*256+WINDOW_COLUMNS
        ld de,ROW_BYTES-(PLANES-1)*PLANE_STRIDE
        call bs_restore
        endm
        jp bs_forget
        endif
