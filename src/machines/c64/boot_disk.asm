;; The first file of a disk. It loads the game behind a progress bar, from out of the game's way.
;; GAME_END, GAME_SEED and BAR_CELLS describe the game's file; load.asm stands before this.
TEXT_SCREEN     equ $0400
WORDS           equ 40 * 10 + 16
BAR             equ 40 * 12 + (40 - BAR_CELLS) / 2
COMPLAINT       equ 40 * 15 + 4

        section boot, system
boot:   lda #0
        sta BORDER
        sta BACKGROUND
        tax
.clear:
        rept 4
        sta COLOUR_RAM+256*\1,x
        endm
        inx
        bne .clear
        ldx #.words_end-.words-1
.word:  lda .words,x
        and #$3f                ; ASCII to the screen's codes
        sta TEXT_SCREEN+WORDS,x
        lda #15
        sta COLOUR_RAM+WORDS,x
        dex
        bpl .word

.again: ldx #BAR_CELLS-1
.bar:   lda #$a0
        sta TEXT_SCREEN+BAR,x
        lda #11
        sta COLOUR_RAM+BAR,x
        dex
        bpl .bar
        lda #0
        jsr .complain
        set_word file_start, BASIC_START
        set_word file_end, GAME_END
        set_word file_check, GAME_SEED
        set_port WITH_KERNAL    ; so that the check can read under BASIC
        lda #.name_end-.name
        ldx #lo(.name)
        ldy #hi(.name)
        jsr load_file
        bcs .failed
        jmp BASIC_START+12
.failed: lda #0
        sta LOADING_MARK
        lda #10
        jsr .complain
.wait:  lda KEY_ROWS
        and KEY_COLUMNS         ; fire, or the space bar in the row that the KERNAL leaves selected
        and #%10000
        bne .wait
        beq .again

.complain:
        tay
        ldx #.complaint_end-.complaint-1
.letter: lda .complaint,x
        and #$3f
        sta TEXT_SCREEN+COMPLAINT,x
        tya
        sta COLOUR_RAM+COMPLAINT,x
        dex
        bpl .letter
        rts

.words: db "LOADING"
.words_end:
.complaint: db "DISK ERROR. PRESS FIRE TO RETRY."
.complaint_end:
.name:  db "+GAME"
.name_end:

on_progress:
        lda LOAD_POINTER+1
        sec
        sbc #hi(BASIC_START)
        rept BAR_SHIFT
        lsr a
        endm
        tax
        lda #15
        sta COLOUR_RAM+BAR,x
        rts
