;; The calls that every design shares. Positions inside count from the top of the strip of maps.
;; A design provides bs_scroll, and:
;;   scroll_jump      shows position HL, once scroll_first and scroll_last are set
;;   scroll_position  HL = the position
;;   row_at           unpacks row HL to DE

        section scroll_maps

; Shows position DE of map A. Spoils AF, BC, DE, HL and the second set.
bs_scroll_map:
        cp MAP_COUNT
        ret nc
        push de
        add a,a
        add a,a
        add a,a
        ld e,a
        ld d,0
        ld hl,scroll_map_table
        add hl,de
        ld de,scroll_first
        ld bc,8
        ldir
        pop hl

; Shows position HL of the present map, or the nearer end. Spoils the same.
bs_scroll_to:
        bit 7,h
        jr z,.not_above
        ld hl,0
.not_above:
        ld de,(scroll_first)
        add hl,de
        ld de,(scroll_last)
        or a
        sbc hl,de
        add hl,de
        jr c,.within
        ex de,hl
.within:
        if SCREENS
        xor a
        ld (bs_scroll),a
        endif
        if SPRITES
        push hl
        call sprites_erase
        pop hl
        endif
        jp scroll_jump

; DE = the position. Spoils AF, BC and HL.
bs_scroll_y:
        call scroll_position
        if LOOPS
        ld de,(scroll_last)     ; which is the same place as the first
        or a
        sbc hl,de
        add hl,de
        jr nz,.found
        ld hl,(scroll_first)
.found:
        endif
        ld de,(scroll_first)
        or a
        sbc hl,de
        ex de,hl
        ret

; A = what the map has at x = A, y = DE, in quarter cells. Spoils F, BC, DE, HL and the second set.
bs_map_at:
        cp 2*WINDOW_WIDTH
        jr nc,.outside
        ld c,a
        if !SMOOTH && !MAP_HAS_TEXT
        ld hl,(scroll_y)        ; the hidden file has no sprites on it, and is quicker
        ex de,hl
        sbc hl,de               ; less 1, for the carry
.bias:  ld de,0
        add hl,de
        ld a,h
        or a
        jr nz,.unpack
        ld a,l
        cp 2*WINDOW_HEIGHT
        jr nc,.unpack
        ld b,a
        srl a
        times_stride
        ld hl,(scroll_hidden)
        add hl,de
        ld de,WINDOW_OFFSET
        add hl,de
        jp .cell
.unpack:
        sbc hl,de               ; back to y
        ld de,(scroll_y)
        add hl,de
        inc hl
        else
        ex de,hl
        endif
        ld de,(scroll_height)
        or a
.repeat:
        sbc hl,de
        if LOOPS
        jr nc,.repeat
        else
        jr nc,.outside
        endif
        add hl,de
        ld de,(scroll_first)
        if SMOOTH
        rept 2
        srl d
        rr e
        endm
        endif
        add hl,de
        ld b,l
        push bc
        if !SMOOTH
        res 0,l                 ; an even row is as it was drawn
        endif
        ld de,scroll_row
        call row_at
        if CHANGES
        call changes_return
        endif
        pop bc
        ld hl,scroll_row
.cell:  ld e,c                  ; HL is a row, C is x, and bit 0 of B chooses the lower half
        srl e
        ld d,0
        add hl,de
        ld a,(hl)
        if MAP_HAS_TEXT
        and $38
        ld a,(hl)
        ret nz
        endif
        or a
        jp p,.plain
        xor $8f                 ; bits 0 to 3 are now the four quarters
.plain: bit 0,b
        jr z,.upper
        rrca
        rrca
.upper: bit 0,c
        jr z,.left
        rrca
.left:  and 1
        ret
.outside:
        xor a
        ret

; Takes A steps, one at a time. bs_scroll comes here unless A is 1 or -1.
scroll_many:
        or a
        ret z
        ld c,1
        jp p,.counted
        ld c,-1
        neg
.counted:
        ld b,a
.step:  push bc
        ld a,c
        call bs_scroll
        pop bc
        djnz .step
        ret

; Turns a first and a last value in HL and DE into what a step adds to test for them: adding HL
; carries for anything above the first, and adding DE for the last. Spoils AF.
scroll_limits:
        dec de
        call .invert
.invert:
        ld a,l
        cpl
        ld l,a
        ld a,h
        cpl
        ld h,a
        ex de,hl
        ret

; The present map: its first and last positions, the bytes of packed rows between them, and its
; height in quarter cells.
scroll_first:
        dw 0
scroll_last:
        dw 0
scroll_shift:
        dw 0
scroll_height:
        dw 0

scroll_row:
        ds WINDOW_WIDTH
