;; The ring. Unpacked rows wait in a ring, and every step copies a windowful to the hidden file. The
;; panel stays where it is.
;; ring_turns counts steps in twos, round a table of the rows' addresses.

TURNS equ 2*WINDOW_HEIGHT

;; DE = the table's entry that is \1 rows on from A. Spoils AF and HL.
        macro table_entry
        if (\1)%(TURNS/2)
        add a,4*((\1)%(TURNS/2))-2*TURNS
        jr c,.wrapped\@
        add a,2*TURNS
.wrapped\@:
        endif
        add a,lo(ring_table)
        ld l,a
        ld h,hi(ring_table)
        ld e,(hl)
        inc l
        ld d,(hl)
        endm

        section scroll_ring

; These return the new turn in A.
ring_turn_down:
        ld a,(ring_turns)
        add a,2
        cp 2*TURNS
        jr nz,ring_turned
        xor a
        jr ring_turned

ring_turn_up:
        ld a,(ring_turns)
        sub 2
        jr nc,ring_turned
        ld a,2*TURNS-2
ring_turned:
        ld (ring_turns),a
        ret

scroll_down_rows:
        call ring_turn_down
        table_entry WINDOW_HEIGHT-1
        unpack_new_row BOTTOM,down
        jr ring_copy

scroll_up_rows:
        call ring_turn_up
        table_entry 0
        unpack_new_row 0,up

ring_copy:
        ld hl,(scroll_hidden)
        ld de,WINDOW_OFFSET
        add hl,de
        ex de,hl
        ld a,(ring_turns)
        exx
        ld b,WINDOW_HEIGHT
.row:   exx
        ld c,a
        add a,lo(ring_table)
        ld l,a
        ld h,hi(ring_table)
        ld a,c
        ld c,(hl)
        inc l
        ld h,(hl)
        ld l,c
        copy_row
        ld hl,STRIDE-WINDOW_WIDTH
        add hl,de
        ex de,hl
        sub 2*TURNS-4
        jr nc,.wrapped
        add a,2*TURNS
.wrapped:
        exx
        djnz .row
        jp scroll_swap

; Copies scroll_row to row A of the hidden file's window, and to the ring.
scroll_put:
        push af
        add a,a
        add a,a
        ld b,a
        heading_down
        ld a,(ring_turns)
        jr nz,.ahead
        add a,2*TURNS-4
.ahead: add a,2                 ; the hidden file's turn
        call .wrap
        add a,b
        call .wrap
        table_entry 0
        ex de,hl
        call scroll_copy_row
        pop af
        call scroll_hidden_row
        jp scroll_copy_row
.wrap:  sub 2*TURNS
        jr nc,.wrap
        add a,2*TURNS
        ret

ring_turns:
        db 0

; The top row's place in the ring, for each turn.
        section ring_table, page
ring_table:
        rept TURNS
        dw scroll_ring+\1*WINDOW_WIDTH
        endm

        section scroll_ring_rows, blank
scroll_ring:
        ds TURNS*WINDOW_WIDTH
