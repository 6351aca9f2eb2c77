        section bs_scenery

; Clears the window or shows the first background, and hides every sprite. Spoils as bs_update does.
bs_init:
        if !BACKGROUNDS||(MAP_LEAVES_GAPS&&!RESTORES)
        rept PAGES
        ld hl,WINDOW_ADDRESS^(\1*PAGE_XOR)
        ld bc,WINDOW_ROWS*256+WINDOW_COLUMNS
        ld de,ROW_BYTES-(PLANES-1)*PLANE_STRIDE
        call bs_restore
        endm
        endif
        if !BACKGROUNDS
        jp bs_forget
        else
        xor a
; Shows background A, and hides every sprite. Spoils as bs_update does.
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
        endif
