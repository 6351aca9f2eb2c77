;; Drawing and erasing. While it draws, SP is in a log of its own, on to which each sprite pushes the
;; cells that it covers, where they were, and the address of code that puts them back. Erasing is a
;; RET into that log, and undoes the sprites in reverse, so overlaps need no care. An NMI only ever
;; writes below SP, where the log has nothing.
;;
;; An image's entry has, for x and then y, the first position at which it is wholly in the window
;; and how many such positions there are, counting those in the guard rows; then a routine for each
;; of its four alignments. A routine draws at HL. The word before it points at the same picture as a
;; table, for clipping: its width and height in cells, and for each cell the values C, K and X, which
;; mask a character thus: AND K, then XOR X if it was inverse, then XOR C.

        if HALF_ROWS
ROWS equ SPRITE_HEIGHT
        else
ROWS equ SPRITE_HEIGHT/2
        endif

;; HL = column E of row D of the window, counting the guard rows above it. \1 is the operand that
;; gives sprites_origin. Spoils AF and DE.
        macro find_cell
        if HALF_ROWS
        ld a,e
        add a,LIST_COLUMN
        ld (sprites_box.column+1),a
        ld a,(smooth_view)
        rrca
        rrca
        and 63
        add a,d
        ld l,a
        ld h,0
        add hl,hl
        ld de,smooth_list+2*LIST_ROW
        add hl,de               ; here, the row's entry in the list
        else
        ld a,d                  ; 33 times D
        rrca
        rrca
        rrca
        ld l,a
        and 3
        ld h,a
        xor l
        or d
        ld l,a
        ld d,0
        add hl,de
        ld de,\1
        add hl,de
        endif
        endm

;; With x in E and y in A, both from the window's corner, and HL at the first of an image's routines:
;; BC = the routine for that alignment, E = the column and D = the row.
        macro find_routine
        ld d,a
        xor a
        if !HALF_ROWS
        sra d
        rla
        endif
        sra e
        rla
        add a,a
        add a,l
        ld l,a
        ld c,(hl)
        inc l
        ld b,(hl)
        endm

        section sprite_update

; Takes the steps, and draws every sprite. Spoils AF, BC, DE, HL and the second set.
bs_update:
        call sprites_erase
        if CAN_BE_COVERED
        ld a,(bs_scroll)        ; which is ret while a screen covers the window
        or a
        ret nz
        endif
        if !HALF_ROWS
        ld hl,(D_FILE)
        ld de,1+(SPRITE_TOP/2-GUARD_ROWS)*STRIDE+SPRITE_LEFT/2
        add hl,de
        ld (sprites_origin),hl
        endif
        ld (sprites_done.stack+1),sp
        ld sp,sprite_log_end-2
        ld hl,sprite_slots
        ld de,SLOT_BYTES
        jp (hl)

sprites_done:
        ld (sprites_erase.top+1),sp
.stack: ld sp,0
        ret

sprites_next:
        next_slot

; Draws the image whose entry is at HL, at x = DE, y = BC.
sprites_draw:
        ld a,c
.low:   add a,2*GUARD_ROWS      ; less the camera's y
        ld c,a
        ld a,b
.high:  adc a,0
        or d
        jr nz,sprites_clip
        ld a,e
        sub (hl)
        inc l
        cp (hl)
        jr nc,sprites_clip
        ld e,a
        inc l
        ld a,c
        sub (hl)
        inc l
        cp (hl)
        jr nc,sprites_beyond
        inc l
        find_routine
        push bc
        find_cell 0
        if !HALF_ROWS
sprites_origin equ sprites_draw.found-3
        endif
.found: ret

; A is a y at which a sprite is not wholly in the window. One below the window needs no more work.
sprites_beyond:
        sub SPRITE_HEIGHT+2*GUARD_ROWS
        cp 64
        jp c,sprites_next

; Draws what is in the window of the slot at HL'.
sprites_clip:
        exx
        push hl
        exx
        pop hl
        within_slot 0,SLOT_Y+1
        ld b,(hl)
        dec l
        ld a,(sprites_draw.low+1)
        add a,(hl)
        ld c,a
        ld a,(sprites_draw.high+1)
        adc a,b
        ld b,a
        dec l
        dec l
        ld d,(hl)
        dec l
        ld e,(hl)
        dec l
        dec l
        ld a,(hl)
        dec l
        ld l,(hl)
        ld h,a
        call .near
        jp nc,sprites_next
        ld d,b
        ld e,c
        ld c,a
        rept 2*GUARD_ROWS
        dec de
        endm
        call .near
        jp nc,sprites_next
        ld e,c
        find_routine
        dec bc
        ld a,(bc)
        ld h,a
        dec bc
        ld a,(bc)
        ld l,a                  ; the table
        ld a,(hl)
        add a,a
        add a,(hl)
        ld (.row_bytes+1),a
        ld a,e
        ld c,SPRITE_WIDTH/2
        call .cut
        jp nc,sprites_next
        ld e,a
        ld a,b
        ld (.columns+1),a
        ld a,c
        add a,a
        add a,c
        ld (.left+1),a
        ld a,d
        ld c,ROWS
        call .cut
        jp nc,sprites_next
        add a,GUARD_ROWS
        ld d,a
        push de
.row_bytes:
        ld de,0
        inc c
        jr .count
.above: add hl,de
.count: dec c
        jr nz,.above
        ld a,e
.left:  ld e,0
        add hl,de
.columns:
        ld c,0
        sub c
        sub c
        sub c
        ld (sprites_box.skip+1),a
        ex (sp),hl
        ex de,hl
        find_cell (sprites_origin)
        ex de,hl
        pop hl
        jr sprites_box

; A = the coordinate DE less the byte at HL, which moves on by two. Carry if that is within 64 of 0.
.near:  ld a,e
        sub (hl)
        jr nc,.borrowed
        dec d
.borrowed:
        inc l
        inc l
        add a,64
        ld e,a
        ld a,d
        adc a,0
        or a
        ret nz
        ld a,e
        cp 128
        ret nc
        sub 64
        scf
        ret

; Cuts as many cells as the byte at HL says, from cell A on, to the C cells of the window. Carry if
; any are left: B of them from A on, after C that are cut off. HL moves on.
.cut:   ld b,(hl)
        inc hl
        push de
        ld e,c
        ld c,0
        or a
        jp p,.starts
        neg
        ld c,a
        xor a
.starts:
        ld d,a
        ld a,c
        sub b
        jr nc,.cut_done
        neg
        ld b,a
        ld a,d
        sub e
        jr nc,.cut_done
        neg
        cp b
        jr nc,.fits
        ld b,a
.fits:  scf
.cut_done:
        ld a,d
        pop de
        ret

        if HALF_ROWS
; For compiled sprites: HL = the first cell of the next row, or of the row whose entry in the list is
; at HL. Spoils AF and DE.
sprites_next_row:
        ld hl,0
sprites_first_row:
        ld a,(sprites_box.column+1)
        add a,(hl)
        ld e,a
        inc hl
        ld a,(hl)
        adc a,$80               ; from where the row is run to where it lies
        ld d,a
        inc hl
        ld (sprites_next_row+1),hl
        ex de,hl
        ret
        endif

; Draws all of the table at DE, at HL.
sprites_table:
        ex de,hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        xor a
        ld (sprites_box.skip+1),a

; Draws B rows of C cells from HL at DE.
sprites_box:
        ld a,c
        ld (.row+2),a
        if HALF_ROWS
        ld (.width+1),a
        else
        ld (.size+1),bc
        ld a,STRIDE
        sub c
        ld (.down+1),a
        endif
        ld a,b
        exx
        ld c,a
.next_row:
        exx
        if HALF_ROWS
        ld (.entry+1),de
        ld a,(de)
.column: add a,0
        ld c,a
        inc de
        ld a,(de)
        adc a,$80               ; from where the row is run to where it lies
        ld d,a
        ld e,c
        endif
.row:   ld bc,255
.cell:  ld a,(de)
        push af
        or a
        jr nz,.mask
        ldi
        inc hl
        inc hl
        djnz .cell
.row_done:
.skip:  ld c,0
        add hl,bc
        if HALF_ROWS
        push de
.width: ld bc,256               ; one row
        push bc
        ld bc,sprites_unbox
        push bc
.entry: ld de,0
        inc de
        inc de
        else
        ld a,e
.down:  add a,0
        ld e,a
        jr nc,.same_page
        inc d
.same_page:
        endif
        exx
        dec c
        jp nz,.next_row
        if !HALF_ROWS
        exx
        push de
.size:  ld bc,0
        push bc
        ld bc,sprites_unbox
        push bc
        exx
        endif
        add hl,de
        jp (hl)
.mask:  inc hl
        if TEXT_UNDER
        bit 3,(hl)              ; a transparent cell keeps anything
        jr nz,.as_it_is
        ld c,a
        keep_only_paper c
        ld c,255
.as_it_is:
        endif
        and (hl)
        dec hl
        xor (hl)
        inc hl
        inc hl
        ex de,hl
        bit 7,(hl)
        ex de,hl
        jr z,.masked
        xor (hl)
.masked:
        ld (de),a
        inc de
        inc hl
        djnz .cell
        jr .row_done

; Puts back what sprites_box covered. The log has its rows and columns, and where it ended.
sprites_unbox:
        pop bc
        pop hl
        if !HALF_ROWS
        ld a,c
        sub STRIDE
        ld e,a
        ld d,$ff
        endif
        ld a,c
        ld (.row+1),a
        ld c,b
.row:   ld b,0
        if !HALF_ROWS
        add hl,de
        endif
.cell:  pop af
        dec hl
        ld (hl),a
        djnz .cell
        dec c
        jr nz,.row
        ret

; Takes the sprites off the screen. Spoils AF, BC, DE and HL.
sprites_erase:
        ld (.stack+1),sp
.top:   ld sp,sprite_log_end-2
        ret
.erased:
        ld hl,.erased
        push hl
        ld (.top+1),sp
.stack: ld sp,0
        ret

        section sprite_stack
        ds LOG_BYTES
        dw sprites_erase.erased
sprite_log_end:
