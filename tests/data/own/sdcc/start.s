; A cartridge that copies itself into the RAM beneath, since the engines keep state in their code.
        .globl _main
        .area HEADER (ABS)
        .org 0x4000
        .ascii "AB"
        .dw start
start:  di
        ld a,#0x55              ; writes go to RAM
        out (0xf2),a
        ld hl,#0x4000
        ld d,h
        ld e,l
        ld b,h
        ld c,l
        ldir
        ld a,#0xdd              ; and now reads come from it
        out (0xf0),a
        out (0xf1),a
        ld sp,#0xff00
        ld a,#0x08              ; 160x200
        out (0xc1),a
        xor a                   ; the screen at 0x8000
        out (0xb0),a
        ld a,#0x03              ; picture on
        out (0x93),a
        call _main
ended:  jr ended
        .area _CODE
        .area _DATA
