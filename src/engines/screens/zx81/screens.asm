        section screens

; Shows screen A, in place of any scrolling window until the next jump. Spoils AF, BC, DE and HL.
bs_screen:
        cp SCREEN_COUNT
        ret nc
        push af
        if SCREEN_SPRITES
        call bs_init
        endif
        if COVERS_FILE
        ld a,(scroll_covered+1)
        or a
        jr nz,.covered
        ld hl,(D_FILE)
        ld (scroll_covered),hl
.covered:
        endif
        pop af
        add a,a
        ld e,a
        ld d,0
        ld hl,screen_files
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld (D_FILE),de
        if COVERS_DRIVER
        ld hl,zx81_picture
        ld (zx81_next_picture+2),hl
        endif
        if COVERS_FILE || COVERS_DRIVER
        ld a,$c9                ; ret
        ld (bs_scroll),a
        endif
        ret

screen_files:
