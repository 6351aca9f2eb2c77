;; The ring of 64 rows. Each step unpacks a quarter of one, far enough ahead that it is whole before
;; it shows; a step back puts back the quarter that it replaced. The low byte of smooth_view counts
;; steps round the ring, and its high byte is the page of smooth_slots, so that it leads straight to
;; the quarter's address.
;;
;; The macros quarter_0 to quarter_3 copy a quarter to DE, given HL at its offsets in scroll_rows.
;; smooth_rows points at those of quarter 3 for a step up, and QUARTER_0 to QUARTER_2 count from it.

smooth_view_origin equ smooth_slots
AHEAD equ 64*ROW_BYTES          ; from the row that a step up unpacks to that of a step down
BEHIND equ 63-2*WINDOW_HEIGHT   ; rows from the former to the top of the window

        macro slot_to_de
        ld e,(hl)
        inc h
        ld d,(hl)
        ld a,l
        rra
        endm

;; A jump over two quarters, which is quicker as JR while they are short.
        macro branch
        if WINDOW_WIDTH>22 || SPRITES
        jp \1,\2
        else
        jr \1,\2
        endif
        endm

        macro offset_by
        if \1>=-3 && \1<=0
        rept -(\1)
        dec hl
        endm
        else
        ld bc,\1
        add hl,bc
        endif
        endm

;; \1 is inc or dec, and \2 the quarter.
        macro finish
        quarter_\2
        ld hl,smooth_view
        \1 (hl)
        ret
        endm

        macro plain_step
        ld hl,(smooth_rows)
        offset_by \3
        finish \1,\2
        endm

        section scroll_step

scroll_up_even:
        rra
        jr c,.two
        plain_step dec,0,QUARTER_0
.two:   plain_step dec,2,QUARTER_2

scroll_up:
        ld hl,(smooth_view)
        dec l
        slot_to_de
        branch nc,scroll_up_even
        rra
        jr nc,.one
.rows:  ld hl,0
.first: ld bc,0                 ; less smooth_rows at the first position, less 1
        add hl,bc
        if LOOPS
        jr nc,.loop
        else
        ret nc
        endif
.back:  ld bc,0                 ; and back, to the row before
        add hl,bc
        ld (smooth_rows),hl
        finish dec,3
        if LOOPS
.loop:  ld hl,(smooth_rows_last)
        jr .first
        endif
.one:   plain_step dec,1,QUARTER_1

scroll_other:
        dec a
        jp scroll_many

; Moves the window A scanlines down the map. Spoils AF, BC, DE and HL.
bs_scroll:
        if SCREENS
        nop                     ; or ret, while a screen is shown
        endif
        if SPRITES
        push af
        call sprites_erase
        pop af
        endif
        inc a
        branch z,scroll_up
        cp 2
        jr nz,scroll_other
.view:  ld hl,smooth_slots
        slot_to_de
        branch nc,.even
        rra
        jr nc,.one
        ld hl,(smooth_rows)
        ld bc,ROW_BYTES
        add hl,bc
        ld (smooth_rows),hl
        if AHEAD-ROW_BYTES<256
        ld c,AHEAD-ROW_BYTES
        add hl,bc
        else
        offset_by AHEAD-ROW_BYTES
        endif
        finish inc,3
.one:   plain_step inc,1,AHEAD+QUARTER_1
.even:  rra
        jr nc,.zero
        plain_step inc,2,AHEAD+QUARTER_2
.zero:  ld hl,(smooth_rows)
.last:  ld bc,0                 ; less smooth_rows at the last position
        add hl,bc
        if LOOPS
        jr c,.loop
        else
        ret c
        endif
.back:  ld bc,0                 ; and back, to the quarter's offsets
        add hl,bc
        finish inc,0
        if LOOPS
.loop:  ld hl,(smooth_rows_first)
        ld (smooth_rows),hl
        jr .last
        endif

smooth_view equ bs_scroll.view+1
smooth_rows equ scroll_up.rows+1

; HL = smooth_rows for position HL. Spoils F and BC.
smooth_rows_at:
        rept 2
        srl h
        rr l
        endm
        locate_row
        ld bc,ROWS_BIAS-BEHIND*ROW_BYTES
        add hl,bc
        ret

; Shows smooth_still in place of the ring: a copy of the rows on show, or one white row.
smooth_freeze:
        if JUMPS_BLANK
        xor a
        else
        ld hl,(smooth_view)
        ld a,l
        push af
        rrca
        and $7e
        ld l,a
        ld h,0
        ld de,smooth_list
        add hl,de
        ld de,smooth_still
        ld a,1+2*WINDOW_HEIGHT
.row:   ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld h,b
        ld l,c
        res 7,h
        ld bc,WINDOW_WIDTH+2
        ldir
        pop hl
        dec a
        jr nz,.row
        pop af
        and 3
        endif
        ld hl,smooth_slots+4*(65+2*WINDOW_HEIGHT)
        or l
        ld l,a
        ld (smooth_view),hl
        ret

; Fills the ring for position HL.
scroll_jump:
        push hl
        call smooth_freeze
        ld hl,(scroll_last)
        call smooth_rows_at
        ld (smooth_rows_last),hl
        ex de,hl
        ld hl,AHEAD+QUARTER_0
        add hl,de
        ld (bs_scroll.back+1),hl
        ld hl,(scroll_first)
        call smooth_rows_at
        ld (smooth_rows_first),hl
        push hl
        ld bc,1-ROW_BYTES
        add hl,bc
        ld (scroll_up.back+1),hl
        pop hl
        call scroll_limits
        ld (scroll_up.first+1),hl
        ld (bs_scroll.last+1),de
        pop hl
        push hl
        call smooth_rows_at
        ld (smooth_rows),hl

        pop hl
        push hl
        rept 2
        srl h
        rr l
        endm
        ld bc,-BEHIND
        add hl,bc
        ld bc,smooth_slots
.row:   push bc
        push hl
        ld a,(bc)
        ld e,a
        inc b
        ld a,(bc)
        ld d,a
        call row_at
        pop hl
        pop bc
        inc hl
        ld a,c
        add a,4
        ld c,a
        jr nc,.row
        ld (smooth_view),bc
        uncover
        pop hl
        ld a,l
        and 3
        jp scroll_many

; Divides smooth_rows back into a row.
scroll_position:
        ld hl,(smooth_rows)
        ld bc,(BEHIND*ROW_BYTES-ROWS_BIAS-scroll_rows)&$ffff
        add hl,bc
        xor a
        ld bc,16*256+ROW_BYTES
.bit:   add hl,hl
        rla
        cp c
        jr c,.less
        sub c
        inc l
.less:  djnz .bit
        add hl,hl
        add hl,hl
        ld a,(smooth_view)
        and 3
        or l
        ld l,a
        ret

smooth_rows_first:
        dw 0
smooth_rows_last:
        dw 0

; The rows in order, twice round, and then those of smooth_still.
        section smooth_list, align 2
smooth_list:
        rept 65+2*WINDOW_HEIGHT
        dw smooth_ring+$8000+\1%64*(WINDOW_WIDTH+2)
        endm
        rept 1+2*WINDOW_HEIGHT
        dw smooth_still+$8000+\1*(WINDOW_WIDTH+2)*!JUMPS_BLANK
        endm

        section smooth_ring
smooth_ring:
        rept 64
        ds WINDOW_WIDTH
        end_row
        endm

        section smooth_still
smooth_still:
        ds WINDOW_WIDTH
        end_row
        if !JUMPS_BLANK
        ds 2*WINDOW_HEIGHT*(WINDOW_WIDTH+2)
        endif
