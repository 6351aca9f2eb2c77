;; Counts what a frame leaves the CPU: with the screen off, with it on, and with eight sprites side
;; by side. The counts go to RESULTS, followed by a 1. Then it shows noise under eight unlike
;; sprites, in the next video mode each time that fire is pressed.
RESULTS equ $0340
        section variables, blank, region ZERO_PAGE
cursor: ds 2

        section chips
bs_main:
        sei
        set_port ALL_RAM
        set_word cursor, $c000
.noise: jsr bs_random
        ldy #0
        sta (cursor),y
        inc_word cursor
        lda cursor+1
        bne .noise
        set_port WITH_IO
        ldx #0
.colour: txa
        rept 4
        sta COLOUR_RAM+256*\1,x
        endm
        inx
        bne .colour
        ldx #.registers_end-.registers-1
.register: lda .registers,x
        sta SPRITE_X,x
        dex
        bpl .register

        ldy #0
        lda #SCREEN_OFF
        jsr count_frame
        lda #TEXT_MODE
        jsr count_frame
        lda #$ff
        sta SPRITES_ON
        lda #TEXT_MODE
        jsr count_frame
        lda #%01010101
        sta SPRITES_TALL
        ldx #14
.spread: txa
        rept 3
        asl a
        endm
        adc #70
        sta SPRITE_Y,x
        dex
        dex
        bpl .spread
        lda #0
        sta RESULTS+7
        lda #1
        sta RESULTS+6

.frame:
        ldx RESULTS+7
        lda .controls,x
        sta VIC_CONTROL
        lda .controls2,x
        sta VIC_CONTROL2
        lda #$ff
        sta KEY_ROWS
        lda KEY_ROWS
        and #%10000
        cmp .fire
        sta .fire
        bcs .frame
        inc RESULTS+7           ; fire goes on to the next mode
        jmp .frame
.fire:  db 0
.controls:  db $1b, $1b, $5b, $3b, $3b, $13
.controls2: db $08, $18, $08, $08, $18, $03
.registers:
        db 30,100, 50,100, 90,100, 120,100, 140,100, 200,100, 250,100, 60,100, %10000000
        db SCREEN_OFF, 0, 0, 0, 0, HIRES, 0, $38, 0, 0, %00110010, %10100110, %11001001, 0, 0
        db 4, 6, 2, 5, 7, 1, 13, 2, 3, 4, 5, 8, 9, 10, 14
.registers_end:

; Counts the turns of a loop in the time of 16 frames, as CIA 2 measures it.
count_frame:
        sta VIC_CONTROL
        ldx #2
.wait:  bit VIC_CONTROL
        bpl .wait
.top:   bit VIC_CONTROL
        bmi .top
        dex
        bne .wait
        stx $dd0e
        set_word $dd04, FRAME_CYCLES-1
        set_word $dd06, 15
        lda #%01011001
        sta $dd0f
        lda #%00010001
        sta $dd0e
        lda #0
        sta cursor
        sta cursor+1
        jsr .count
        lda cursor
        sta RESULTS,y
        lda cursor+1
        sta RESULTS+1,y
        iny
        iny
        rts

        section count_loop, page
.count: lda $dd0f               ; a turn takes 19 cycles, and each 256th takes 21
        lsr a
        bcc .done
        inx
        beq .carry
        nop
        nop
        jmp .count
.carry: inc cursor+1
        jmp .count
.done:  stx cursor
        rts
