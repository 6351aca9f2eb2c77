;; The shared loops, for sprites that cross an edge or have no compiled code. They run with
;; interrupts as the caller had them, and go down one column at a time.

CELL_BYTES      equ PLANES+MASKED       ; of data, for one byte of a row in every plane

;; Spoils BC.
        macro times_cell
        if CELL_BYTES==3
        ld b,h
        ld c,l
        add hl,hl
        add hl,bc
        else
        rept CELL_BYTES-1
        add hl,hl
        endm
        endif
        endm

;; Writes one plane of a cell from the data at DE.
        macro paint_plane
        ld a,(de)
        inc de
        if MASKED
        xor (hl)
        and ixh
        xor (hl)
        endif
        ld (hl),a
        endm

;; Puts back the background of plane \1 at HL.
        macro restore_plane
        if RESTORES
        switch_block
        ld c,(hl)
        switch_block
        ld (hl),c
        else
        ld (hl),FLOOR_\1
        endif
        endm

        macro switch_block
        if PAGED
        ld a,(bs_under_xor)
        xor h
        else
        ld a,h
        xor hi(UNDER_XOR)
        endif
        ld h,a
        endm

        section bs_loops_state

; Draws what the window shows of the current slot, which stays changed.
bs_clip:
        ld sp,(bs_stack)
        call bs_allow
        push ix
        call bs_paint
        pop ix
        di
        jp bs_skip

bs_paint:
        call .record
        push hl
        to_field SLOT_ROUTINE,SLOT_EXIT
        call bs_mark_erased             ; in case none of it shows
        pop hl
        call bs_corner_of
        ld hl,-WINDOW_Y
        add hl,bc
        ld c,(ix+SHAPE_HEIGHT)
        ld a,WINDOW_ROWS
        call bs_trim
        ret nc
        if SCANLINES
        ld a,(ix+SHAPE_LINES)
        cp (ix+SHAPE_HEIGHT)
        ld a,ROW_BYTES
        jr z,.stride
        srl b                           ; every other row, starting with an even one
        jr nc,.halve
        inc b
        inc l
        dec c
        ret z
.halve: inc c
        srl c
        add a,a
.stride:
        ld (.down+1),a
        endif
        ld a,c
        ld (.rows+2),a
        ld h,b
        push hl                         ; the first row, and the lines of data above it

        ld hl,-WINDOW_X
        add hl,de
        rept BYTE_SHIFT
        sra h
        rr l
        endm
        ld c,(ix+SHAPE_COLUMNS)
        ld a,WINDOW_COLUMNS
        call bs_trim
        pop de
        ret nc
        push bc
        push de
        ld b,e
        ld c,l
        times_row_bytes
        ld b,0
        add hl,bc
        add_screen WINDOW_ADDRESS
        ex de,hl
        call .note_box

        pop af                          ; the lines above
        pop bc
        push bc
        push de
        ld l,a
        ld h,0
        ld e,(ix+SHAPE_LINES)
        ld d,h
        inc b
        jr .count
.skip:  add hl,de                       ; and the columns to the left
.count: djnz .skip
        times_cell
        ld c,(ix+SHAPE_DATA)
        ld b,(ix+SHAPE_DATA+1)
        add hl,bc
        ex de,hl
        times_cell
        ld (.pitch+1),hl
        pop hl
        pop bc

.column:
        push bc
        push hl
        push de
.down:  ld bc,ROW_BYTES-(PLANES-1)*PLANE_STRIDE
.rows:  ld ixl,0
.cell:
        if MASKED
        ld a,(de)
        inc de
        ld ixh,a
        endif
        paint_plane
        if PLANES>1
        set PLANE_BIT,h
        paint_plane
        endif
        add hl,bc
        dec ixl
        jr nz,.cell
        pop hl
.pitch: ld de,0
        add hl,de
        ex de,hl
        pop hl
        inc hl
        pop bc
        dec c
        jr nz,.column
        ret

; Notes what the eraser needs: the address in DE, and the box, whose columns are on the stack.
.note_box:
        ld hl,4
        add hl,sp
        ld c,(hl)
        call .record
        inc l
        inc l
        ld (hl),e
        inc l
        ld (hl),d
        to_field SLOT_ADDRESS+1,SLOT_EXIT
        if SCANLINES
        ld a,(.down+1)
        cp ROW_BYTES
        ld a,lo(bs_erase_lines)
        ld b,hi(bs_erase_lines)
        jr nz,.eraser
        ld a,lo(bs_erase_box)
        ld b,hi(bs_erase_box)
.eraser:
        ld (hl),a
        inc l
        ld (hl),b
        else
        ld (hl),lo(bs_erase_box)
        inc l
        ld (hl),hi(bs_erase_box)
        endif
        inc l
        ld (hl),c
        inc l
        ld a,(.rows+2)
        ld (hl),a
        ret

.record:
        exx
        push hl
        exx
        pop hl
        ret

; Trims C units that start at HL to the range from 0 to A. If any are left it sets the carry, and
; L is the first, C how many there are, and B how many were cut from the start. Keeps DE.
bs_trim:
        ld b,0
        inc h
        jr z,.before
        dec h
        jr z,.within
        or a
        ret
.before:
        ld h,a
        sub a
        sub l
        ld b,a
        ld a,c
        add a,l
        ret nc
        or a
        ret z
        ld c,a
        ld l,0
        ld a,h
.within:
        scf
        sbc a,l
        ccf
        ret nc
        cp c
        inc a
        jr nc,.whole
        ld c,a
.whole: scf
        ret

        if SCANLINES
bs_erase_lines:
        pop bc
.sized: ld de,2*ROW_BYTES-(PLANES-1)*PLANE_STRIDE
        jr bs_erase_box.start
        endif

; The eraser for what bs_paint drew at HL.
bs_erase_box:
        pop bc
.sized: ld de,ROW_BYTES-(PLANES-1)*PLANE_STRIDE
.start:
        ld sp,(bs_stack)
        call bs_allow
        call bs_restore
        jp bs_erased

; Puts back the background of C columns and B rows at HL. DE leads from a row's last plane to the
; next row.
bs_restore:
        push bc
        push hl
.cell:  restore_plane 0
        if PLANES>1
        set PLANE_BIT,h
        restore_plane 1
        endif
        add hl,de
        djnz .cell
        pop hl
        inc hl
        pop bc
        dec c
        jr nz,bs_restore
        ret
