;; The built-in machine's ROM: the two interrupt handlers, with the timing and the use of registers
;; that display drivers rely on, and a loader's handshake in place of BASIC. The font is added at
;; $1e00.

        section reset, at 0
        out ($fd),a             ; no NMIs
        ld sp,$7ffc
        ld iy,$4000
        ld a,$1e
        ld i,a
        im 1
        ld a,$a5                ; the loader puts this at $4000 when the program is in place
.wait:  cp (iy+0)
        jr nz,.wait
        jp $4082

; Ends a scanline of the display file. HL is the row, B counts rows and C the scanlines of this one;
; A is the value for R that brings the next interrupt. Both paths take 58 T.
        section scanline, at $38
scanline:
        dec c
        jp z,.next_row
        pop de
        jp .pad
.pad:   ld e,0
        ld r,a
        ei
        jp (hl)
.next_row:
        pop hl                  ; the HALT that was just left ends the old row
        set 3,c
        dec b
        ret z
        ld r,a
        ei
        jp (hl)

; Counts a line of the border in A', in 32 T. When the count reaches 0 it waits for the next line,
; whose NMI takes 39 T, and hands over to the driver at IX.
        section border, at $66
border: ex af,af'
        inc a
        jp p,.over
        ex af,af'
        ret
.over:  jr z,.hand_over
        ex af,af'
        ret
.hand_over:
        ex af,af'
        push af
        push bc
        push de
        push hl
        ld hl,($400c)
        set 7,h
        halt
        out ($fd),a
        jp (ix)
