        section gather
; Copies the blocks in sight to `seen`.
gather: ldx player_facing
        ldy .ends,x
        ldx #SEEN-1
.block: sty scratch
        lda player_y
        clc
        adc sight_y,y
        sta scratch+1
        lda player_x
        adc sight_x,y
        ldy scratch+1
        sta scratch+1
        lda row_low,y
        sta pointer
        lda row_high,y
        sta pointer+1
        ldy scratch+1
        lda column_of,y
        tay
        lda (pointer),y
        sta seen,x
        ldy scratch
        dey
        dex
        bpl .block
        rts
.ends:  db SEEN-1, 2*SEEN-1, 3*SEEN-1, 4*SEEN-1

; For each facing, the cells in sight, as their distance from the player + REACH.
sight_x:
