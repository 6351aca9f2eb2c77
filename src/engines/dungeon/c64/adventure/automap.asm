;; The player has seen the cells next to those where they have stood. Each level has a bit for each
;; cell, with a border of one all round, in rows of 1 << SEEN_SHIFT bytes.
        section automap
MAP_CELLS       equ 32          ; across the viewport
shows_map:      db 0

; pointer = the row of seen cells A, counting the border.
point_at_seen:
        ldy #0
        sty pointer+1
        rept SEEN_SHIFT
        asl a
        rol pointer+1
        endm
        ldy level_number
        adc seen_low,y
        sta pointer
        lda pointer+1
        adc seen_high,y
        sta pointer+1
        rts

mark_seen:
        lda #0
        sta shows_map
        lda player_y
        jsr point_at_seen
        lda player_x
        and #7
        tax
        lda player_x
        rept 3
        lsr a
        endm
        tay
        rept 3
        lda (pointer),y
        ora .first_bytes,x
        sta (pointer),y
        iny
        lda (pointer),y
        ora .second_bytes,x
        sta (pointer),y
        if \1 < 2
        tya
        clc
        adc #(1 << SEEN_SHIFT) - 1
        tay
        endif
        endm
        rts
.first_bytes:  db $07, $0e, $1c, $38, $70, $e0, $c0, $80
.second_bytes: db 0, 0, 0, 0, 0, 0, $01, $03

toggle_map:
        lda shows_map
        beq bs_show_map
        jmp bs_update

; Shows in the viewport what the player has seen of the level, until the view is next drawn.
bs_show_map:
.left           equ scratch+1
.map_x          equ scratch+2
.map_y          equ scratch+3
.row            equ scratch+4
.offset         equ scratch+5
.pair           equ scratch+6
        jsr open_page
        ldx #GROUPS-1
.group: lda faces,x
        sta older_faces,x
        dex
        bpl .group
        stx shows_map
        jsr forget_faces
        if THINGS
        lda #0
        sta next_sprites_on
        endif
        ldx #0
        jsr .origin
        sta .left
        inx
        jsr .origin
        sta .map_y
        lda #0
        sta .row
.rows:  jsr .aim
        lda .left
        sta .map_x
.bytes: jsr .cell
        and #$f0
        sta .pair
        jsr .cell
        and #$0f
        ora .pair
        ldy .offset
        rept 4
        sta (other_pointer),y
        iny
        endm
        tya
        clc
        adc #4
        sta .offset
        bpl .bytes
        inc .map_y
        inc .row
        lda .row
        cmp #MAP_CELLS
        bne .rows
        jmp close_page

; A = the first cell that shows, across (X = 0) or down. A small level stands in the middle.
.origin: lda level_width,x
        sec
        sbc #MAP_CELLS
        bcs .large
        sec
        ror a
        rts
.large: sta scratch
        lda player_x,x
        sbc #MAP_CELLS/2
        bcs .not_before
        lda #0
.not_before: cmp scratch
        bcc .within
        lda scratch
.within: rts

; Colours the character row that .row is in, and points other_pointer and .offset at its lines.
.aim:   lda .row
        lsr a
        tax
        lda #0
        rol a
        asl a
        asl a
        sta .offset
        lda .cells_low,x
        sta other_pointer
        lda drawn_page
        rept 4
        lsr a
        endm
        ora .cells_high,x
        ora #hi(SCREEN_0)
        sta other_pointer+1
        lda #$61                ; blue floors and a white player, among walls of the shared colour
        ldy #15
.colour: sta (other_pointer),y
        dey
        bpl .colour
        lda .cells_high,x
        rept 3
        asl other_pointer
        rol a
        endm
        sta other_pointer+1
        lda drawn_page
        lsr a
        ora other_pointer+1
        ora #hi(BITMAP_0)
        sta other_pointer+1
        rts

; A = four pixels for the next cell.
.cell:  ldx .map_x
        inc .map_x
        ldy .map_y
        cpx player_x
        bne .elsewhere
        cpy player_y
        bne .elsewhere
        lda #%10101010
        rts
.elsewhere: jsr find_cell
        bcs .unseen
        lda (pointer),y
        pha
        inx
        txa
        jsr point_at_seen
        lda .map_x
        and #7
        tax
        lda .map_x
        rept 3
        lsr a
        endm
        tay
        lda (pointer),y
        and .bits,x
        tax
        pla
        cpx #0
        beq .unseen
        asl a
        lda #%01010101
        bcc .drawn
        lda #%11111111
.drawn: rts
.unseen: lda #0
        rts

.bits:  db 1, 2, 4, 8, 16, 32, 64, 128
.cells_low:
        rept 16
        db lo(VIEW_CELL+40*\1)
        endm
.cells_high:
        rept 16
        db hi(VIEW_CELL+40*\1)
        endm
