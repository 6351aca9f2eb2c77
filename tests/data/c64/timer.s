; Makes 64 moves, and times each with CIA 2 while the screen is off. The times go to $0340, low
; bytes first, after that of a call which only returns; then a 1 goes to $03f0.
        .include "blitsmith.inc"
        .export main

TIMES   = $0340
MOVES   = 64

main:   jsr bs_init
        lda #<return
        ldx #>return
        jsr time
next:   lda count
        and #3
        beq turn
        lda #<bs_walk
        ldx #>bs_walk
        bne move
turn:   lda #<bs_turn
        ldx #>bs_turn
move:   jsr time
        lda count
        cmp #MOVES+1
        bne next
        lda #1
        sta $03f0
return: rts

time:   sta call+1
        stx call+2
        jsr bs_wait_frame
        sei
        lda #$2b
        sta $d011
top:    bit $d011
        bpl top
blank:  lda $d012
        cmp #$40
        bne blank
        lda #$ff
        sta $dd04
        sta $dd05
        ldy #%00010001
        lda count
        lsr a
        lsr a
        lsr a
        and #1
        sty $dd0e
call:   jsr return
        ldy #0
        sty $dd0e
        ldx count
        lda $dd04
        eor #$ff
        sta TIMES,x
        lda $dd05
        eor #$ff
        sta TIMES+MOVES+1,x
        inc count
        cli
        jmp bs_wait_frame

count:  .byte 0
