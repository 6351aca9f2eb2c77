        section unpack_variables, system, blank, region ZERO_PAGE
unpack_from:    ds 2
unpack_to:      ds 2
unpack_match:   ds 2
unpack_back:    ds 2            ; the last distance, negated
unpack_pages:   ds 1            ; the high byte of a count
unpack_bits:    ds 1

        section unpacker, system
; Unpacks a ZX0 stream from unpack_from to unpack_to, and leaves both past their ends.
unpack: ldy #0
        sty unpack_pages
        lda #$80
        sta unpack_bits
        lda #$ff
        sta unpack_back
        sta unpack_back+1
.literals:
        jsr .count
        jsr .round_up
.literal: jsr .byte
        sta (unpack_to),y
        inc_word unpack_to
        dex
        bne .literal
        dec unpack_pages
        bne .literal
        jsr .bit
        bcs .new_distance
        jsr .count
.copy:  jsr .round_up
        lda unpack_to
        clc
        adc unpack_back
        sta unpack_match
        lda unpack_to+1
        adc unpack_back+1
        sta unpack_match+1
.copy_byte: lda (unpack_match),y
        sta (unpack_to),y
        iny
        bne .same_page
        inc unpack_match+1
        inc unpack_to+1
.same_page: dex
        bne .copy_byte
        dec unpack_pages
        bne .copy_byte
        tya
        ldy #0
        clc
        adc unpack_to
        sta unpack_to
        bcc .copied
        inc unpack_to+1
.copied: jsr .bit
        bcc .literals
.new_distance:
        lda #$fe                ; this number's bits are inverted, so it comes out as -1 - itself
        jsr .number
        sty unpack_pages
        inx
        beq .done
        txa
        ror a                   ; carry is set
        sta unpack_back+1
        jsr .byte
        ror a                   ; its low bit opens the count
        sta unpack_back
        lda #1
        jsr .digit
        inx
        bne .copy
        inc unpack_pages
        bne .copy

; Makes unpack_pages the number of times that X must run out.
.round_up: txa
        beq .done
        inc unpack_pages
.done:  rts

; X and unpack_pages = a number of 1 or more.
.count: lda #1
.number: jsr .bit
.digit: tax
        bcs .done
        jsr .bit
        rol a
        rol unpack_pages
        jmp .number

; Carry = the next bit. Keeps A and X.
.bit:   asl unpack_bits
        bne .done
        pha
        jsr .byte
        rol a                   ; carry is set, and marks the end of this byte's bits
        sta unpack_bits
        pla
        rts

.byte:  lda (unpack_from),y
        inc_word unpack_from
        rts
