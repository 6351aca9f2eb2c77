TILE_BYTES      equ TILE_WIDTH>>BYTE_SHIFT
MAP_OFFSET      equ MAP_Y*ROW_BYTES+(MAP_X>>BYTE_SHIFT)

;; Returns NO_SLOT unless the pixel in \1\2 lies in the map, which starts at \3 and has \4 cells of
;; \5 pixels. Otherwise leaves its cell in \6.
        macro find_cell
        ld a,\1
        or a
        jr nz,.outside
        ld a,\2
        if \3
        sub \3
        jr c,.outside
        endif
        if \4*\5<256
        cp \4*\5
        jr nc,.outside
        endif
        if (\5&(\5-1))==0
        rept (\5>1)+(\5>2)+(\5>4)+(\5>8)+(\5>16)+(\5>32)+(\5>64)
        rrca
        endm
        and 255/\5
        ld \6,a
        else
        ld \6,-1
.divide\@:
        inc \6
        sub \5
        jr nc,.divide\@
        endif
        endm

        section bs_map_state, blank
bs_map: ds MAP_CELLS

        section bs_tile_calls

; A = the tile at x = HL, y = DE, or BS_NONE outside the map. Spoils F, BC and HL.
bs_tile_at:
        find_cell h,l,MAP_X,MAP_COLUMNS,TILE_WIDTH,c
        find_cell d,e,MAP_Y,MAP_ROWS,TILE_HEIGHT,b
        call bs_cell_address
        ld a,(hl)
        ret
.outside:
        ld a,NO_SLOT
        ret

; HL = where the map keeps column C of row B. Spoils AF and BC.
bs_cell_address:
        times_map_columns
        ld b,0
        add hl,bc
        ld bc,bs_map
        add hl,bc
        ret

; DE = the map's tiles, row by row.
bs_tiles:
        ld de,bs_map
        ret

; Shows the packed map at HL. It unpacks as looks, and is kept as tiles.
bs_show_map:
        if MAP_LEAVES_GAPS
        push hl                 ; the map will not paint over every sprite, so erase them
        ld b,SLOT_COUNT
.hide:  ld a,b
        dec a
        call bs_hide
        djnz .hide
        rept PAGES
        call bs_update
        endm
        pop hl
        endif
        ld de,bs_map
        push de
        call zx0_unpack
        pop hl
        ld b,0
.row:   ld c,0
.cell:  push bc
        push hl
        ld e,(hl)
        ld d,0
        ld hl,bs_tile_of_look
        add hl,de
        ld a,(hl)
        pop hl
        ld (hl),a
        inc hl
        push hl
        call bs_paint_look
        pop hl
        pop bc
        inc c
        ld a,c
        cp MAP_COLUMNS
        jr c,.cell
        inc b
        ld a,b
        cp MAP_ROWS
        jr c,.row
        jp bs_forget

_bs_set_tile:
        pop de                  ; C passes the tile on the stack
        dec sp
        pop bc
        push de
; Puts tile B in column A of row L, if there are such. Spoils AF, BC, DE and HL.
bs_set_tile:
        cp MAP_COLUMNS
        ret nc
        ld c,a
        ld a,b
        cp TILE_COUNT
        ret nc
        ld e,a
        ld a,l
        cp MAP_ROWS
        ret nc
        ld b,a
        push bc
        call bs_cell_address
        pop bc
        ld (hl),e
; Paints look E in column C of row B, in every block.
bs_paint_look:
        times_tile_row
        ld b,0
        rept TILE_BYTES
        add hl,bc
        endm
        ld bc,BLOCK_0+MAP_OFFSET
        add hl,bc
        ld b,e
        ex de,hl
        times_look_bytes
        ld bc,bs_look_pixels
        add hl,bc
        if BLOCKS>1
        ld a,hi(BLOCK_0^BLOCK_1)
        call .elsewhere
        endif
        if BLOCKS>2
        ld a,hi(BLOCK_0^BLOCK_2)
        call .elsewhere
        endif
.block:
        if PLANES>1
        push de
        call .plane
        pop de
        set PLANE_BIT,d
        endif
.plane: copy_block TILE_BYTES,TILE_HEIGHT
        ret

        if BLOCKS>1
.elsewhere:
        push de
        push hl
        xor d
        ld d,a
        call .block
        pop hl
        pop de
        ret
        endif
