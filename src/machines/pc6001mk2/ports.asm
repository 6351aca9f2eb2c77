;; Names for the hardware. They take no memory.

SUB_CPU_DATA    equ $90
SUB_CPU_STATUS  equ $92
PPI_CONTROL     equ $93
AY_SELECT       equ $a0
AY_WRITE        equ $a1
AY_READ         equ $a2
SYSTEM_LATCH    equ $b0
COLOUR_SET      equ $c0
VIDEO_MODE      equ $c1
READ_BANKS_LOW  equ $f0
READ_BANKS_HIGH equ $f1
WRITE_BANKS     equ $f2
WAITS_AND_MASKS equ $f3
TIMER_PERIOD    equ $f6
TIMER_VECTOR    equ $f7

AY_PORT_BITS    equ $80         ; port A reads the joystick, and port B picks it
AY_JOYSTICK     equ 14          ; its bit 7 is low during the sync pulse

;; Shows the first page if A is 0, or the second if A is 1. Spoils AF.
        macro show_page
        dec a
        and FIRST_BASE^SECOND_BASE
        xor SECOND_BASE
        out ($b0),a             ; the video base
        endm

;; Writes \2 to port \1. Spoils A.
        macro set_port
        ld a,\2
        out (\1),a
        endm
