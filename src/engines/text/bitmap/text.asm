;; A line is threaded like the sprites: each glyph's routine moves HL on to the next place and
;; leaves the row's length in BC. The font's table of routines is read through SP. DE' is the text, B' one more than the glyphs that
;; still fit the row, and H' the table's page.

;; The start of a line in font \1, whose glyphs are \2 bytes by \3 rows. A is the bytes left in the
;; row, C is y, DE the text, and the address is on the stack.
        macro start_font
        exx
        pop hl
        rept \2
        inc hl                  ; PUSH works back from the right
        endm
        ld bc,ROW_BYTES
        exx
        if \2==3||\2>4
        ld b,0
.divide:
        inc b
        sub \2
        jr nc,.divide
        else
        rept \2/2
        srl a
        endm
        ld b,a
        inc b
        endif
        ld a,c
        cp SCREEN_ROWS-\3+1
        ret nc
        ld h,hi(\1)
        take_stack
        exx
        jp bs_next_glyph
        endm

        macro next_glyph
        exx
        ld a,(de)
        inc de
        add a,a
        ld l,a
        ld sp,hl
        dec b
        exx
        ret nz
        jp bs_finish
        endm

        section bs_text_state

; Makes later text use font A. Spoils AF, BC and HL.
bs_font:
        ld hl,bs_fonts
        look_up_word
        ld (bs_print.font+1),hl
        ret

_bs_number:
        pop bc                  ; C passes the value and the digits on the stack
        pop de
        ld h,a
        dec sp
        pop af
        push bc
        ld b,a
        ld a,h
; Prints the last B digits of DE, at most 5, at x = A, y = L. Spoils as bs_print does.
bs_number:
        ld h,a
        push hl
        push bc
        ex de,hl
        ld de,.digits
        to_digits '0'
        pop af
        cp 5
        jr c,.count
        ld a,5
.count: cpl
        ld l,a
        ld h,-1
        inc hl
        inc hl
        add hl,de
        ex de,hl
        pop hl
        ld a,h
        jr bs_print

        digit_routine '0'
.digits:
        ds 6

_bs_print:
        pop bc                  ; C passes the text on the stack
        pop de
        push bc
; Prints the text at DE, which ends with 0, at x = A, y = L. It stops at the screen's edge. Spoils
; AF, BC, DE, HL, BC', DE' and HL'.
bs_print:
        if PAGES>1
        push af
        push de
        push hl
        ld h,hi(BLOCK_1)
        call .page
        pop hl
        pop de
        pop af
        endif
        ld h,hi(BLOCK_0)
.page:
        rept BYTE_SHIFT
        rrca
        endm
        and 255>>BYTE_SHIFT
        cp ROW_BYTES
        ret nc
        ld b,l
        ld l,a
        push de
        ex de,hl
        times_row_bytes
        add hl,de
        ld c,b
        ld a,ROW_BYTES
        sub e
        ex (sp),hl
        ex de,hl
.font:  jp bs_font_0

bs_next_glyph:
        next_glyph
