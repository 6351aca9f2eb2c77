;; For the loops that stand in for unrolled code when memory is short.
        section cell_rows
; pointer = the viewport's character row X, in the page that is being drawn.
point_at_row:
        lda .low,x
        sta pointer
        lda drawn_page
        lsr a                   ; to the distance between the bitmaps
        ora .high,x
        sta pointer+1
        rts
.low:
        rept 16
        db lo(VIEW_0+320*\1)
        endm
.high:
        rept 16
        db hi(VIEW_0+320*\1)
        endm
