;; Opens a .prg: copies the PAYLOAD_SIZE bytes that follow to PAYLOAD_HOME, and jumps to ENTRY.
        section opening, system, at BASIC_START
        basic_line
PASSES  equ (PAYLOAD_SIZE + 254) / 255
SHARE   equ (PAYLOAD_SIZE + PASSES - 1) / PASSES
opening:
        sei
        ldx #SHARE
        stx LOADING_MARK
.byte:
        rept PASSES
        lda payload+SHARE*\1-1,x
        sta PAYLOAD_HOME+SHARE*\1-1,x
        endm
        dex
        bne .byte
        jmp ENTRY
payload:
