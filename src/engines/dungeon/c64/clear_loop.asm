; Clears column Y / 8 from ring A outward, as far as stale_rings. Keeps X.
clear_rings:
        cmp stale_rings
        bcs .done
        stx scratch+8
        sty scratch+9
.ring:  pha
        ora #8
        jsr .cell
        pla
        pha
        eor #7
        jsr .cell
        pla
        tax
        inx
        txa
        cmp stale_rings
        bcc .ring
        ldx scratch+8
.done:  rts
.cell:  tax
        jsr point_at_row
        ldy scratch+9
        lda #0
        rept 7
        sta (pointer),y
        iny
        endm
        sta (pointer),y
        rts
