;; The start of a cartridge. Its reader follows, PAYLOAD_SIZE bytes long.
        section opening, system, at $8000
        dw opening, opening
        db $c3, $c2, $cd, "80"
opening:
        stx VIC_CONTROL2
        jsr IOINIT              ; saving goes through the KERNAL, so it must be set up
        jsr RAMTAS
        jsr RESTOR
        jsr CINT
        sei
        lda #SCREEN_OFF
        sta LOADING_MARK
        sta VIC_CONTROL
        ldx #PAYLOAD_SIZE
.byte:  lda payload-1,x
        sta PAYLOAD_HOME-1,x
        dex
        bne .byte
        jmp ENTRY
payload:
