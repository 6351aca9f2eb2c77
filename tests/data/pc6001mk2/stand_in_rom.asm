; Takes the place of NEC's BASIC in MAME. It starts a cartridge if there is one. Otherwise it reads
; the tape's BASIC program, pokes the values of its DATA lines from the address in its FOR, and runs
; them, as CLOAD and RUN would.

TOKEN_EQUALS    equ $d2
tape_byte       equ $fa00
tape_ready      equ $fa01

        section reset, at 0
        di
        ld sp,$f900
        ld a,$c0
        out ($93),a
        ld hl,($4000)
        ld de,'A'+256*'B'
        or a
        sbc hl,de
        ld hl,($4002)
        jr nz,load_basic
        jp (hl)

load_basic:
        ld a,hi(vectors)
        ld i,a
        im 2
        ei
        call open_tape
.first: call read_tape
        cp TOKEN_EQUALS
        jr nz,.first
        call read_number
        push hl                 ; where the final RET goes
        ex de,hl
.skip:  call read_tape
        or a
        jr nz,.skip
.line:  call read_tape          ; the link, which is 0 at the end
        ld b,a
        call read_tape
        or b
        ret z                   ; the tape keeps rolling, into the zeros that follow
        call read_tape          ; the line's number
        call read_tape
        call read_tape          ; DATA
.value: call read_number
        ex de,hl
        ld (hl),e
        inc hl
        ex de,hl
        or a
        jr nz,.value
        jr .line

; HL = a decimal number, and A = the character after it.
read_number:
        ld hl,0
.digit: call read_tape
        cp '0'
        ret c
        cp '9'+1
        ret nc
        ld b,h
        ld c,l
        add hl,hl
        add hl,hl
        add hl,bc
        add hl,hl
        sub '0'
        ld c,a
        ld b,0
        add hl,bc
        jr .digit

on_tape:
        push af
        in a,($90)
        ld (tape_byte),a
        ld a,1
        ld (tape_ready),a
        pop af
on_other:
        ei
        ret

        section vectors, at $100
vectors:
        dw on_other, on_other, on_other, on_other, on_tape
        dw on_other, on_other, on_other, on_other, on_other

        section open, at $1a61
open_tape:
        xor a
        ld (tape_ready),a
        ld a,$09                ; motor on, timer off
        out ($b0),a
        ret

        section read, at $1a70
read_tape:
        ld a,(tape_ready)
        or a
        jr z,read_tape
        xor a
        ld (tape_ready),a
        ld a,(tape_byte)
        ret

        section close, at $1aaa
        ld a,$01
        out ($b0),a
        ret
