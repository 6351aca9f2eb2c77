;; The C64's registers and the KERNAL's entries. This emits no bytes.
PORT            equ $01
ALL_RAM         equ $34
WITH_IO         equ $35
WITH_KERNAL     equ $36
WITH_ROMS       equ $37
C_STACK         equ $02

SPRITE_X        equ $d000
SPRITE_Y        equ $d001
SPRITE_HIGH_X   equ $d010
VIC_CONTROL     equ $d011
VIC_RASTER      equ $d012
SPRITES_ON      equ $d015
VIC_CONTROL2    equ $d016
SPRITES_TALL    equ $d017
VIC_MEMORY      equ $d018
VIC_PENDING     equ $d019
VIC_ENABLED     equ $d01a
SPRITES_BEHIND  equ $d01b
SPRITES_MULTI   equ $d01c
SPRITES_WIDE    equ $d01d
BORDER          equ $d020
BACKGROUND      equ $d021
SPRITE_SHARED   equ $d025
SPRITE_COLOUR   equ $d027
LOADING_MARK    equ $d03f           ; no register: the built-in machine hurries while it is not 0
SID             equ $d400
SID_VOLUME      equ $d418
COLOUR_RAM      equ $d800
KEY_ROWS        equ $dc00
KEY_COLUMNS     equ $dc01
CIA1_INTERRUPTS equ $dc0d
VIC_BANK        equ $dd00
CIA2_INTERRUPTS equ $dd0d
CARTRIDGE_BANK  equ $de00
NMI_VECTOR      equ $fffa
IRQ_VECTOR      equ $fffe

SCREEN_OFF      equ $0b
TEXT_MODE       equ $1b
BITMAP_MODE     equ $3b
HIRES           equ $08
MULTICOLOUR     equ $18
PAGE_0_MEMORY   equ (SCREEN_0 & $3c00) >> 6 | (BITMAP_0 & $2000) >> 10
PAGE_1_MEMORY   equ (SCREEN_1 & $3c00) >> 6 | (BITMAP_1 & $2000) >> 10
PANEL_MEMORY    equ (SCREEN_0 & $3c00) >> 6 | (CHARSET & $3800) >> 10
PANEL           equ SCREEN_0 + 40 * PANEL_ROW
PAGE_1          equ $40

LOAD_POINTER    equ $ae
LAST_DEVICE     equ $ba
KERNAL_NMI      equ $0318
KERNAL_STOP     equ $0328
CINT            equ $ff81
IOINIT          equ $ff84
RAMTAS          equ $ff87
RESTOR          equ $ff8a
SETMSG          equ $ff90
READST          equ $ffb7
SETLFS          equ $ffba
SETNAM          equ $ffbd
OPEN            equ $ffc0
CLOSE           equ $ffc3
CHKIN           equ $ffc6
CLRCHN          equ $ffcc
CHRIN           equ $ffcf
LOAD            equ $ffd5
SAVE            equ $ffd8

;; Where a cartridge leaves its reader, in the tape buffer.
CARTRIDGE_READER equ $0340

;; 10 SYS2061, which is the byte after it.
        macro basic_line
        dw BASIC_START+10, 10
        db $9e, "2061", 0
        dw 0
        endm

;; set_word VARIABLE, VALUE. Spoils A.
        macro set_word
        lda #lo(\2)
        sta \1
        lda #hi(\2)
        sta \1+1
        endm

        macro inc_word
        inc \1
        bne .no_carry\@
        inc \1+1
.no_carry\@:
        endm

        macro set_port
        lda #\1
        sta PORT
        endm
