        section see_through
; For each see-through face in the picture, draws the next face behind it in a spare column beside
; the viewport, and merges that in.
look_through:
.group          equ scratch
.texture        equ scratch+1
.slot           equ scratch+2
.column         equ scratch+3
.routine        equ scratch+4
.page           equ scratch+6
        lda #0
        sta stale_rings         ; the spare column needs no clearing
        bvc .page_known
        lda #SHAPES
.page_known: sta .page
        ldx #GROUPS-1
.try:   lda face_blocks,x
        cmp #BS_VISIBLE+SEE_THROUGH_BIT
        bcs .behind
.next:  dex
        bpl .try
        rts

.behind: stx .group
        lda group_starts,x
        sta .column
        ldy faces,x
.farther: iny
        ldx face_seen,y
        bmi .done               ; the group has no more faces
        lda seen,x
        bpl .farther
        and #BS_TEXTURE
        sta .texture
        ldx face_slots,y
.draw:  stx .slot
        lda slot_shapes,x
        clc
        adc .page
        tay
        lda pixels_low,y
        sta .routine
        lda pixels_high,y
        sta .routine+1
        if MERGE_LOOP
        lda shape_rings,y
        pha
        else
        lda merge_high,y
        pha
        lda merge_low,y
        pha
        endif
        lda slot_strips,x
        ora .texture
        tax
        ldy #SPARE_COLUMN
        jsr .call
        ldy .column
        if MERGE_LOOP
        pla
        jsr merge_rings
        else
        rts                     ; into the merge, which jumps back
        endif
.merged: ldx .slot
        inx
        lda .column
        clc
        adc #8
        sta .column
        ldy .group
        cmp group_starts+1,y
        bne .draw
.done:  ldx .group
        bpl .next
.call:  jmp (.routine)

; For each byte of a front wall: that byte, with both bits set in each of its holes.
make_see_through_masks:
        ldx #0
.byte:  txa
        lsr a
        sta scratch
        txa
        ora scratch
        and #%01010101
        eor #%01010101
        sta scratch
        asl a
        ora scratch
        sta scratch
        txa
        ora scratch
        sta see_through_masks,x
        inx
        bne .byte
        rts
