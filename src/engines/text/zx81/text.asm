;; Text goes into a field of the panel, in both display files, or anywhere on a whole screen. It stops
;; at the edge of the field. text_fields lists each as its top row, height, left column and width.

        section text

_bs_print:
        pop bc
        pop de
        push bc

; Prints the string at DE from column A of row L. Spoils AF, BC, DE and HL.
bs_print:
        push de
        call text_find_across
        pop de
        ret nc
.next:  ld a,(de)
        or a
        ret z
        inc de
        push de
        call .code
        call text_put_letter
        pop de
        djnz .next
        ret
.code:  cp 'a'
        jr c,.upper
        cp 'z'+1
        jr nc,.upper
        sub 'a'-'A'
.upper: sub ' '
        cp 'Z'+1-' '
        jr c,.known
        ld a,'?'-' '
.known: add a,lo(text_codes)
        ld e,a
        ld d,hi(text_codes)
        ld a,(de)
        ret

_bs_number:
        pop bc
        pop de
        ld (.caller+1),bc
        dec sp                  ; the count is one byte
        pop bc
        call bs_number
.caller:
        jp 0

; Prints the last B digits of DE, at most five, from column A of row L. Spoils AF, BC, DE and HL.
bs_number:
        push af
        push hl
        push bc
        ex de,hl
        ld de,text_digits
        to_digits CODE_OF_ZERO
        pop de
        pop hl
        pop af
        push de
        call text_find_across
        pop de
        ret nc
        ld a,5
        cp d
        jr c,.counted
        ld a,d
.counted:
        or a
        ret z
        ld c,a
        cpl
        add a,lo(text_digits+6)
        ld e,a
        ld d,hi(text_digits)
.next:  ld a,(de)
        inc e
        push de
        call text_put_letter
        pop de
        dec c
        ret z
        djnz .next
        ret
        digit_routine CODE_OF_ZERO

_bs_gauge:
        pop bc
        pop de
        push bc

; Draws a bar E cells long from column A of row L to the right, with D half cells black.
; Spoils AF, BC, DE and HL.
bs_gauge:
        push de
        call text_find_across
        ld a,$05
        jr text_gauge

_bs_gauge_up:
        pop bc
        pop de
        push bc

; The same, upwards.
bs_gauge_up:
        push de
        call text_find
        ld b,c
        ld de,-TEXT_STRIDE
        if SMOOTH_PANEL && WHOLE_SCREENS
        jr z,.stride
        ld e,-STRIDE
.stride:
        endif
        ld (text_put.step+1),de
        ld a,$83

text_gauge:
        pop de
        ret nc
        ld (.half+1),a
        ld a,e
        or a
        ret z
        cp b
        jr nc,.clipped
        ld b,a
.clipped:
        ld c,d
.cell:  ld a,c
        or a
        jr z,.put
        dec c
.half:  ld a,0
        jr z,.put
        dec c
        ld a,$80
.put:   call text_put
        djnz .cell
        ret

; Makes text and numbers white on black unless A is 0. Spoils AF.
bs_font:
        add a,255
        sbc a,a
        and $80
        ld (text_put_letter+1),a
        ret

; Puts character A at HL, and moves HL on. Spoils DE.
text_put_letter:
        xor 0
text_put:
        ld (hl),a
        if TWO_FILES
        ex de,hl
.other: ld hl,0
        add hl,de
        ld (hl),a
.step:  ld hl,0
        else
.step:  ld de,0
        endif
        add hl,de
        ret

text_find_across:
        ld de,1
        ld (text_put.step+1),de

; Carry if column A of row L may be written. HL is then its address, and there are B cells from it to
; the right and C upwards; Z says that it is in the panel.
text_find:
        ld e,a
        ld d,l
        if SCROLLS
        if WHOLE_SCREENS
        ld a,(bs_scroll)        ; which is ret while a screen is shown
        or a
        jr nz,.on_screen
        endif
        ld hl,text_fields
.field: ld a,d
        sub (hl)
        ld c,a
        inc hl
        ld a,(hl)
        or a
        ret z                   ; a height of 0 ends the list
        ld a,c
        cp (hl)
        inc hl
        ld a,e
        ld b,(hl)
        inc hl
        jr nc,.other
        sub b
        sub (hl)
        jr c,.found
.other: inc hl
        jr .field
.found: neg
        ld b,a
        inc c
        if SMOOTH_PANEL
        ld a,e
        cp LAST_LEFT+1
        jr c,.left
        sub LEFT_OUT
        ld e,a
.left:  ld hl,smooth_panel+1
        ld a,d
        ld d,0
        add hl,de
        ld e,TEXT_STRIDE
        inc a
        jr .count
.down:  add hl,de
.count: dec a
        jr nz,.down
        scf
        ret
        else
        push de
        ld de,(D_FILE)
        ld hl,(scroll_hidden)
        or a
        sbc hl,de
        ld (text_put.other+1),hl
        pop de
        endif
        endif

        if SCROLLS && !SMOOTH_PANEL && WHOLE_SCREENS
        jr .in_file
        endif
        if !SCROLLS || WHOLE_SCREENS
.on_screen:
        if TWO_FILES
        ld hl,0
        ld (text_put.other+1),hl
        endif
        if SPRITES_ON_SCREEN
        push de
        call sprites_erase      ; or erasing them later would bring the old text back
        pop de
        endif
        ld a,d
        cp 24
        ret nc
        inc a
        ld c,a
        ld a,e
        sub 32
        ret nc
        neg
        ld b,a
        endif

        if !SMOOTH_PANEL || WHOLE_SCREENS
.in_file:
        ld l,e
        ld h,0
        ld a,d
        times_stride
        add hl,de
        ld de,(D_FILE)
        add hl,de
        inc hl
        or 1
        scf
        ret
        endif

        section text_digits, page
text_digits:
        ds 5
