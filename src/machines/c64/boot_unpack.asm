;; Runs from below the game: moves the packed bytes up out of the way, unpacks them, and starts it.
;; The tables of filter.c follow this file.
        section boot, system
boot:   lda #SCREEN_OFF
        sta VIC_CONTROL
        set_port ALL_RAM
        set_word NMI_VECTOR, .ignore
        ldx #PACKED_PAGES
        ldy #0
.page:  dec .from+2
        dec .to+2
.from:  lda PACKED+256*PACKED_PAGES,y
.to:    sta $ff00,y
        iny
        bne .from
        dex
        bne .page
        set_word unpack_from, $ff00-256*PACKED_PAGES
        set_word unpack_to, BASIC_START
        jsr unpack
        jsr unfilter
        jmp BASIC_START+12
.ignore: rti

; In unrolled code each address was packed as its distance from the last with the same opcode.
unfilter:
        ldx #0
.span:  lda spans,x
        sta unpack_to
        lda spans+1,x
        beq .done
        sta unpack_to+1
        stx unpack_bits
.byte:  ldy #0
        lda (unpack_to),y
        ldx #FILTERED_OPCODES-1
.opcode: cmp filtered_opcodes,x
        beq .address
        dex
        bpl .opcode
        bmi .step
.address: iny
        lda (unpack_to),y
        clc
        adc last_low,x
        sta last_low,x
        sta (unpack_to),y
        iny
        lda (unpack_to),y
        adc last_high,x
        sta last_high,x
        sta (unpack_to),y
.step:  tya
        sec
        adc unpack_to
        sta unpack_to
        bcc .stepped
        inc unpack_to+1
.stepped: ldx unpack_bits
        cmp spans+2,x
        lda unpack_to+1
        sbc spans+3,x
        bcc .byte
        txa
        axs #256-4
        bne .span
.done:  rts
