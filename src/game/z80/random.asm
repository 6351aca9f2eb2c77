        section random, system

; A = a random byte. Spoils F and HL.
; A 16-bit xorshift with shifts of 7, 9 and 8, which visits every value but 0.
bs_random:
        ld hl,$ace1             ; the state lives in this operand
        ld a,h
        rra
        ld a,l
        rra
        xor h
        ld h,a
        ld a,l
        rra
        ld a,h
        rra
        xor l
        ld l,a
        xor h
        ld h,a
        ld (bs_random+1),hl
        ret

; Restarts the sequence from HL. Spoils AF and HL.
bs_seed:
        ld a,h
        or l
        jr nz,.store
        ld hl,$ace1             ; a state of 0 would stay 0
.store: ld (bs_random+1),hl
        ret
