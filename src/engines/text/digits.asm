;; Numbers as decimal digits, for a character set in which 0 has the code \1.

;; Writes the five digits of HL from DE on, and leaves DE at the last. Spoils AF, BC and HL.
        macro to_digits
        ld bc,-10000
        call .digit
        ld bc,-1000
        call .digit
        ld bc,-100
        call .digit
        ld c,-10
        call .digit
        ld a,l
        add a,\1
        ld (de),a
        endm

;; The subroutine of to_digits, to stand under the same label.
        macro digit_routine
.digit: ld a,\1-1
.less:  inc a
        add hl,bc
        jr c,.less
        sbc hl,bc
        ld (de),a
        inc de
        ret
        endm
