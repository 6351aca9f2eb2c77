        section bs_pictures_state

; Shows the packed picture at HL on every page. Spoils AF, BC, DE and HL.
bs_show_picture:
        ld de,BLOCK_0
        call zx0_unpack
        if BLOCKS>1
        ld de,BLOCK_1
        call .copy
        endif
        if BLOCKS>2
        ld de,BLOCK_2
        call .copy
        endif
        if HAS_SPRITES
        jp bs_forget
        else
        ret
        endif

        if BLOCKS>1
.copy:  ld hl,BLOCK_0
        ld bc,BLOCK_BYTES
.more:
        rept 16
        ldi
        endm
        jp pe,.more
        ret
        assert BLOCK_BYTES%16==0
        endif
