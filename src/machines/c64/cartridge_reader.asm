;; A cartridge's file is a run of pieces, each an address, a length and the bytes, which ends at an
;; address in page 0. The first bank has a table of where the files start.
        section reader_variables, system, blank, at $fb
reader_from:    ds 2
reader_to:      ds 2

        section reader, system, at CARTRIDGE_READER
; Copies file A to where its pieces belong, with interrupts off. Leaves the KERNAL visible.
read_file:
        jmp .start
        db $bc                  ; the mark that has_cartridge looks for
.start: asl a
        asl a
        tax
        set_word KERNAL_NMI, .ignore_restore ; the game's own handler may lie under a ROM
        set_port WITH_ROMS
        lda #0
        sta CARTRIDGE_BANK
        lda FILE_TABLE,x
        sta reader_from
        lda FILE_TABLE+1,x
        sta reader_from+1
        lda FILE_TABLE+2,x
        sta .bank
        sta CARTRIDGE_BANK
        ldy #0
.piece: jsr .next
        sta reader_to
        jsr .next
        sta reader_to+1
        tax
        beq .done
        jsr .next
        sta .left
        jsr .next
        sta .left+1
.byte:  jsr .next
        ldx #ALL_RAM
        stx PORT
        sta (reader_to),y
        inc_word reader_to
        inc .left               ; the length is stored negated
        bne .byte
        inc .left+1
        bne .byte
        beq .piece
.done:  set_port WITH_ROMS
        lda #$80                ; hides the cartridge
        sta CARTRIDGE_BANK
        set_port WITH_KERNAL
        rts

.next:  ldx #WITH_ROMS
        stx PORT
        lda (reader_from),y
        inc reader_from
        bne .read
        inc reader_from+1
        ldx reader_from+1
        cpx #$a0
        bne .read
        ldx #$80
        stx reader_from+1
        inc .bank
        ldx .bank
        stx CARTRIDGE_BANK
.read:  rts

.ignore_restore: rti
.bank:  db 0
.left:  dw 0

; File 0 is the game.
start_game:
        lda #0
        jsr read_file
        set_port WITH_IO
        jmp BASIC_START+12
