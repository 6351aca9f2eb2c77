;; Goes into the current section, which must be in RAM.

; Unpacks the ZX0 stream at HL to DE. Spoils AF, BC, DE and HL, and takes 4 bytes of stack.
; A holds the bits not yet used, followed by a 1. They run out only where a number may end.
zx0_unpack:
        ld bc,-1
        ld (.back+1),bc
        ld a,$80
.literal:
        call .number
        ldir
        add a,a
        jr c,.new_distance
        call .number
.copy:  push hl
.back:  ld hl,0                 ; minus the distance
        add hl,de
        ldir
        pop hl
        add a,a
        jr nc,.literal
.new_distance:
        ld bc,$fffe             ; these bits are stored inverted, so read the complement
        call .more
        inc c
        ret z
        ld b,c
        ld c,(hl)
        inc hl
        rr b                    ; every number leaves the carry set
        rr c
        ld (.back+1),bc
        ld bc,1
        call nc,.digit
        inc bc
        jr .copy

.number:
        ld bc,1
.more:  add a,a
        jr nz,.decide
        ld a,(hl)
        inc hl
        rla
.decide:
        ret c
.digit: add a,a
        rl c
        rl b
        jr .more
