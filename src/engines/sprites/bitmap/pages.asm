        section bs_pages_state

; Shows the page that bs_update last drew, if it is not on show yet. bs_wait_frame calls this, so
; that the change falls between two pictures. Spoils AF and HL.
bs_flip:
        ld hl,bs_page_is_ready
        xor a
        cp (hl)
        ret z
        ld (hl),a
        inc hl
        ld a,(hl)
        xor hi(PAGE_STEP)
        ld (hl),a
        if RESTORES
        inc hl
        ld a,(hl)
        xor hi(PAGE_XOR)
        ld (hl),a
        dec hl
        ld a,(hl)
        endif
        cp 1                    ; the first page is the one to show when it is not the one to draw
        ld a,0
        adc a,a
        show_page
        ret

bs_page_is_ready:
        db 0
bs_page:
        db hi(PAGE_STEP)        ; what the page being drawn adds to H
        if RESTORES
bs_under_xor:
        db hi(PAGE_XOR^UNDER_XOR)
        endif
