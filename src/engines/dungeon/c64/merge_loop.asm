        section merge_loop
; Lets the spare column show through the holes in column Y / 8, within A rings of the horizon.
merge_rings:
        sty scratch+9
.ring:  sec
        sbc #1
        pha
        ora #8
        jsr .cell
        pla
        pha
        eor #7
        jsr .cell
        pla
        bne .ring
        rts
.cell:  tax
        jsr point_at_row
        sta other_pointer+1
        lda #SPARE_COLUMN
        sec
        sbc scratch+9
        clc
        adc pointer
        sta other_pointer
        bcc .same_page
        inc other_pointer+1
.same_page: ldy scratch+9
        rept 8
        lax (pointer),y
        ora (other_pointer),y
        and see_through_masks,x
        sta (pointer),y
        iny
        endm
        rts
