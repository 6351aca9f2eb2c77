;; Drawing and erasing. While it draws, SP is in a log of its own, on to which each sprite pushes the
;; cells that it covers, where they were, and the address of code that puts them back. Erasing is a
;; RET into that log, and undoes the sprites in reverse, so overlaps need no care. An NMI only ever
;; writes below SP, where the log has nothing.
;;
;; An image's entry has, for x and then y, the first position at which it is wholly in the window
;; and how many such positions there are, counting those in the guard rows; then a routine for each of its four alignments. A routine
;; draws at HL. The word before it points at the same picture as a table, for clipping: its width
;; and height in cells, and for each cell the values C, K and X, which mask a character thus:
;; AND K, then XOR X if it was inverse, then XOR C.

        if HALF_ROWS
ROWS equ SPRITE_HEIGHT
        else
ROWS equ SPRITE_HEIGHT/2
        endif

;; HL = column E of row D of the window, counting the guard rows above it. Spoils AF and DE.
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
        ld de,(sprites_origin)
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
        ld (sprites_next.stack+1),sp
        ld sp,sprite_log_end-2
        ld hl,sprite_slots-SLOT_BYTES
        ld de,SLOT_BYTES
        ld b,SLOTS+1
        jr sprites_next.skip

; Compiled code comes here with HL where it ended, and DE at its eraser.
sprites_drawn:
        push hl
        push de
sprites_next:
        exx
.skip:  dec b
        jr z,.done
        add hl,de
        ld a,(hl)
        add a,a
        jr nc,.skip
        push hl
        exx
        pop hl
        jr nz,.step
.draw:  next_in_slot
        ld c,(hl)
        next_in_slot
        ld b,(hl)
        next_in_slot
        ld e,(hl)
        next_in_slot
        if GUARD_ROWS
        ld a,(hl)
        or a
        jr nz,sprites_clip
        next_in_slot
        ld a,(hl)
        add a,2*GUARD_ROWS
        ld d,a
        next_in_slot
        ld a,(hl)
        adc a,0
        else
        ld a,(hl)
        next_in_slot
        ld d,(hl)
        next_in_slot
        or (hl)
        endif
        jr nz,sprites_clip
        ld h,b
        ld l,c
        ld a,e
        sub (hl)
        inc l
        cp (hl)
        jr nc,sprites_clip
        ld e,a
        inc l
        ld a,d
        sub (hl)
        inc l
        cp (hl)
        jr nc,sprites_clip
        inc l
        find_routine
        push bc
        find_cell
        ret
.step:  push hl
        call sprite_step
        pop hl
        jr .draw
.done:  ld (sprites_erase.top+1),sp
.stack: ld sp,0
        ret

; Draws what is in the window of the slot at HL', whose image is at BC.
sprites_clip:
        exx
        push hl
        exx
        pop hl
        inc hl
        inc hl
        call .near
        jp nc,sprites_next
        ld e,a
        call .near
        jp nc,sprites_next
        ld h,b
        ld l,c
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
        find_cell
        ex de,hl
        pop hl
        jr sprites_box

; A = the coordinate after HL, from the window's corner. Carry if it is within 64 of that.
.near:  inc hl
        ld a,(bc)
        ld d,a
        inc c
        inc c
        ld a,(hl)
        inc hl
        push hl
        ld h,(hl)
        sub d
        jr nc,.borrowed
        dec h
.borrowed:
        add a,64
        jr nc,.carried
        inc h
.carried:
        ld d,a
        ld a,h
        pop hl
        or a
        ret nz
        ld a,d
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
        jp sprites_next.skip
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

sprites_origin:
        dw 0

        section sprite_stack
        ds LOG_BYTES
        dw sprites_erase.erased
sprite_log_end:
