;; Items and creatures are hardware sprites, so they clash with no wall's colours. A sprite is six
;; nibbles wide, each within one column of the viewport, and those that a wall hides are left out
;; of its copy. Each page has its own copies, and the registers change with the flip.
        section things
next_sprites_on:   db 0
next_sprites_wide: db 0
next_sprite_places: ds 2 * SPRITES
next_sprite_colours: ds SPRITES

spot            equ scratch+3
sprite          equ scratch+4
nibbles         equ scratch+5   ; three masks

; Clears carry, with its number in Y, if a thing stands in column Y and row X. It must have the bits
; of A in its picture's number.
find_thing:
        sta scratch
        sty scratch+1
        stx scratch+2
        ldy #$ff
.next:  iny
        cpy thing_count
        bcs .done
        ldx thing_triggers,y
        lda trigger_x,x
        and #COORDINATE
        cmp scratch+1
        bne .next
        lda trigger_y,x
        and #COORDINATE
        cmp scratch+2
        bne .next
        lda trigger_flags,x
        bpl .next
        lda thing_pictures,y
        and scratch
        cmp scratch
        bne .next
        clc
.done:  rts

draw_things:
        ldx #0
        stx sprite
        stx next_sprites_on
        stx next_sprites_wide
.spot:  ldy spot_seen,x
        lda seen,y
        and #BS_VISIBLE+TRIGGER_BIT
        cmp #TRIGGER_BIT
        bne .next
        stx spot
        jsr draw_spot
        lda sprite
        cmp #SPRITES
        bcs .done
        ldx spot
.next:  inx
        cpx #SPOTS
        bcc .spot
.done:  rts

draw_spot:
        ldy spot_nibbles,x
        rept 3
        jsr nibble_mask
        and #$f0
        sta nibbles+\1
        jsr nibble_mask
        and #$0f
        ora nibbles+\1
        sta nibbles+\1
        endm
        ora nibbles
        ora nibbles+1
        beq .done

        lda spot
        asl a
        asl a
        ora player_facing
        tax
        lda player_x
        adc spot_x,x
        tay
        lda player_y
        adc spot_y,x
        tax
        lda column_of,y
        tay
        lda row_of,x
        tax
        lda #0
        jsr find_thing
        bcc .found
.done:  rts

.found: ldx spot
        lda thing_pictures,y
        and #255-THING_SOLID
        if PICTURE_SIZES > 1
        asl a
        ora spot_sizes,x
        endif
        ldy #lo(thing_art)
        sty pointer
        ldy #hi(thing_art)
        jsr .locate
        sta other_pointer
        sty other_pointer+1
        lda drawn_page
        lsr a
        ora #hi(SPRITE_DATA)
        tay
        lda #lo(SPRITE_DATA)
        sta pointer
        lda sprite
        jsr .locate
        sta pointer
        sty pointer+1

        ldy sprite
        lda .bits,y
        ora next_sprites_on
        sta next_sprites_on
        lda .bits,y
        and spot_wide,x
        ora next_sprites_wide
        sta next_sprites_wide
        tya
        asl a
        tay
        lda spot_left,x
        sta next_sprite_places,y
        lda spot_top,x
        sta next_sprite_places+1,y
        ldy #63
        lda (other_pointer),y
        ldx sprite
        sta next_sprite_colours,x
        inc sprite
.row:
        rept 3
        dey
        lda (other_pointer),y
        and nibbles+2-\1
        sta (pointer),y
        endm
        tya
        bne .row
        if SEE_THROUGH
        jmp veil_thing
        else
        rts
        endif

; A (low) and Y = 64 * A + pointer (low) and Y.
.locate: sty pointer+1
        lsr a
        tay
        lda #0
        ror a
        sta scratch
        tya
        lsr a
        ror scratch
        adc pointer+1
        tay
        lda scratch
        adc pointer
        bcc .located
        iny
.located: rts

.bits:  db 1, 2, 4, 8, 16, 32

; A = $ff if nibble Y is in front of all walls but a see-through one, and otherwise 0. Steps Y.
nibble_mask:
        ldx nibble_groups,y
        if SEE_THROUGH
        lda face_blocks,x
        cmp #BS_VISIBLE+SEE_THROUGH_BIT
        endif
        lda faces,x
        if SEE_THROUGH
        bcc .solid
        sta scratch
.farther: inc scratch
        ldx scratch
        lda face_seen,x
        bmi .found              ; the group has no more faces
        tax
        lda seen,x
        bpl .farther
.found: lda scratch
        endif
.solid: cmp nibble_faces,y      ; the first face that is behind the thing
        iny
        lda #$ff
        bcs .done
        lda #0
.done:  rts

        if SEE_THROUGH
; Takes out of the sprite at `pointer` what see-through walls in front of it cover. Their holes are
; still empty in the bitmap.
veil_thing:
.nibble         equ scratch     ; of the sprite; X is its place in the tables
.half           equ scratch+1
.offset         equ scratch+2
.covered        equ scratch+8
.lines          equ scratch+9   ; of the screen, for each row of the sprite
        ldy spot
        ldx spot_nibbles,y
        lda spot_wide,y
        cmp #1
        lda #0
        sta .nibble
        adc #1
        sta .lines
.try:   ldy nibble_groups,x
        lda face_blocks,y
        cmp #BS_VISIBLE+SEE_THROUGH_BIT
        bcc .next
        lda faces,y
        cmp nibble_faces,x
        bcc .behind
.next:  inx
        inc .nibble
        lda .nibble
        cmp #6
        bne .try
        rts

.behind: ldy spot
        lda spot_line_low,y
        sta other_pointer
        lda drawn_page
        lsr a
        ora spot_line_high,y
        sta other_pointer+1
        lda .nibble
        lsr a
        sta .offset
        lda #$f0
        bcc .halved
        lda #$0f
.halved: sta .half
.row:   ldy nibble_columns,x
        lda (other_pointer),y
        and nibble_left_rays,x
        beq .left
        lda #%11001100
.left:  sta .covered
        lda (other_pointer),y
        and nibble_right_rays,x
        beq .right
        lda #%00110011
.right: ora .covered
        and .half
        eor #$ff
        ldy .offset
        and (pointer),y
        sta (pointer),y
        cpy #60
        bcs .next
        tya
        adc #3
        sta .offset
        lda other_pointer
        and #7
        adc .lines
        cmp #8
        lda .lines
        bcc .step
        inc other_pointer+1     ; to the cell below
        adc #lo(320-8)-1
.step:  adc other_pointer
        sta other_pointer
        bcc .row
        inc other_pointer+1
        bcs .row
        endif

on_flip:
        lda next_sprites_on
        sta SPRITES_ON
        beq .done
        rept 2 * SPRITES
        lda next_sprite_places+\1
        sta SPRITE_X+\1
        endm
        rept SPRITES
        lda next_sprite_colours+\1
        sta SPRITE_COLOUR+\1
        endm
        lda next_sprites_wide
        sta SPRITES_WIDE
        sta SPRITES_TALL
.done:  rts

; For a level that has just come.
colour_things:
        lda thing_shared
        sta SPRITE_SHARED
        lda thing_shared+1
        sta SPRITE_SHARED+1
        lda #$ff
        sta SPRITES_MULTI
        lda #0
        sta SPRITES_BEHIND
        sta SPRITE_HIGH_X
        rts
