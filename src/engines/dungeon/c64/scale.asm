        section scaler
;; The texels arrive at the start of the strips, a page for each texture (and again for each further
;; 256 bytes that they have). A column of texels runs from the top to the middle, and then from the
;; bottom to the middle, with each texel XORed with the one before, so that most are 0.
;;
;; A texture's strips take every TEXTURES-th byte, and so overwrite part of every page. Before that,
;; those bytes move to the page that the texture itself has just left.
CHANGES         equ $0101       ; for each row of a strip, how it differs from the row before

;; The zero page is borrowed from the drawing code and the unpacker.
texture         equ scratch
strip           equ scratch+1
ray             equ scratch+2
high_bit        equ scratch+3
low_bit         equ scratch+4
bits            equ scratch+5
row_byte        equ scratch+6
row_size        equ scratch+7
run             equ scratch+8
run_end         equ scratch+9
half_end        equ colour
strip_offset    equ stale_rings
texel_rows      equ unpack_from
texel_column    equ unpack_to

; Scales the level's textures into strips.
scale_textures:
        lda #0
        sta texture
        ldx #2*LOWER
.clear: sta CHANGES-1,x
        dex
        bne .clear
.texture: dec PORT              ; some strips lie under the I/O chips
        jsr take_texels
        lda #0
        sta strip
        sta ray
.strip: lda #%10000000
.ray:   sta high_bit
        lsr a
        sta low_bit
        jsr add_ray
        inc ray
        lda low_bit
        lsr a
        bne .ray
        jsr store_strip
        inc strip
        lda strip
        cmp #STRIP_COUNT
        bne .strip
        inc PORT
        ldx texture
        lda #5
        rept 16 / TEXTURES
        sta BAR_COLOURS+TEXTURES*\1,x
        endm
        inx
        stx texture
        cpx #TEXTURES
        bne .texture
        rts

; Copies the texture's texels to `texels`.
take_texels:
        ldy #0
        sty pointer
        set_word texel_column, texels
        lda #hi(strips)
.plane: sta row_byte
        clc
        adc texture
        sta pointer+1
        ldx #0
.byte:  tya                     ; byte n of page t trades places with byte t of page n
        and #TEXTURES-1
        sta bits
        clc
        adc row_byte
        sta other_pointer+1
        tya
        and #256-TEXTURES
        ora texture
        sta other_pointer
        lda bits
        cmp texture
        lda (other_pointer,x)
        bcc .take               ; an earlier texture has moved it there
        sta bits
        lda (pointer),y
        pha
        lda bits
        sta (pointer),y
        pla
.take:  sta (texel_column),y
        iny
        bne .byte
        inc texel_column+1
        lda row_byte
        clc
        adc #TEXTURES
        cmp #hi(strips)+TEXTURES*TEXEL_PAGES
        bne .plane
        rts

;; add_half BASE
        macro add_half
        ldy #0
.byte\@: ldx #0
        lda (texel_column,x)
        beq .rest\@
        sta bits
.texel\@: asl bits
        bcc .low\@
        lax (texel_rows),y
        lda \1,x
        eor high_bit
        sta \1,x
.low\@: asl bits
        beq .last\@
        bcc .next\@
        lax (texel_rows),y
        lda \1,x
        eor low_bit
        sta \1,x
.next\@: iny
        bne .texel\@
.last\@: bcc .rest\@
        lax (texel_rows),y
        lda \1,x
        eor low_bit
        sta \1,x
.rest\@: inc texel_column
        tya
        ora #3
        tay
        iny
        cpy #HALF_TEXELS
        bne .byte\@
        endm

; Notes in CHANGES each row at which the ray's colour changes.
add_ray:
        ldx ray
        lda ray_tables,x        ; in eights of bytes
        asl a
        asl a
        asl a
        sta texel_rows
        lda ray_tables,x
        rept 5
        lsr a
        endm
        tay
        lda texel_rows
        clc
        adc #lo(row_tables)
        sta texel_rows
        tya
        adc #hi(row_tables)
        sta texel_rows+1
        lda ray_columns,x
        rept 8 - COLUMN_SHIFT
        lsr a
        endm
        ora #hi(texels)
        sta texel_column+1
        lda ray_columns,x
        rept COLUMN_SHIFT
        asl a
        endm
        sta texel_column
        add_half CHANGES
        add_half CHANGES+LOWER
        rts

; Sums up CHANGES into the strip's rows, which lie in runs, and clears it.
store_strip:
        ldx strip
        lda strip_offsets,x
        ora texture
        sta strip_offset
        ldy strip_shapes,x
        lda shape_row_sizes,y
        sta row_size
        lda shape_runs,y
        sta run
        lda shape_rows,y
        sta half_end
        ldx #0
        jsr .half
        lda half_end
        clc
        adc #LOWER
        sta half_end
        ldx #LOWER
.half:  lda #0
        sta row_byte
.run:   ldy run
        inc run
        lda run_low,y
        sta pointer
        lda run_high,y
        sta pointer+1
        lda run_ends,y
        sta run_end
        ldy strip_offset
        clc
.row:   lda CHANGES,x
        eor row_byte
        sta row_byte
        sta (pointer),y
        lda #0
        sta CHANGES,x
        tya
        adc row_size
        tay
        bcc .same_page
        inc pointer+1
.same_page: inx
        cpx run_end
        bcc .row
        cpx half_end
        bcc .run
        rts
