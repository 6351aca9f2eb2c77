;; Rows as changes. For each half row, scroll_rows lists the cells in which the next one differs: a
;; byte has the column in bits 0-4, and bits 6 and 7 say whether its left and right quarters flip.
;; Bit 5 marks the first of a list. Flipping is its own inverse, so the lists read both ways.
;;
;; changes_row is the row at the edge of the window towards which it last moved, and changes_lead
;; points at the list that leads down from its lower half. changes_trail follows the other edge.

;; Flips the cell of the change in C, in the upper or lower half of the row at HL's page.
        macro flip_upper
        and 31
        ld l,a
        ld a,c
        rlca
        rlca
        and 3
        xor (hl)
        ld (hl),a
        endm

        macro flip_lower
        and 31
        ld l,a
        ld a,c
        add a,a
        sbc a,a
        and $87
        bit 6,c
        jr z,.flip\@
        xor 4
.flip\@: xor (hl)
        ld (hl),a
        endm

;; Applies the list before DE, and leaves DE at its start.
        macro flip_back
.next\@: dec de
        ld a,(de)
        ld c,a
        flip_\1
        bit 5,c
        jr z,.next\@
        endm

        macro skip
.next\@: \1 hl
        bit 5,(hl)
        jr z,.next\@
        endm

        section scroll_changes

; Unpacks to DE the row below the last.
changes_down:
        push de
        ld hl,(changes_trail)
        skip inc
        ld (changes_trail),hl
        call changes_advance
        jr changes_copy

; And the row above it.
changes_up:
        push de
        ld hl,(changes_trail)
        skip dec
        ld (changes_trail),hl
        call changes_retreat
changes_copy:
        pop de
        ld hl,changes_row
        copy_row
        ret

changes_advance:
        ld hl,(changes_y)
        inc hl
        ld (changes_y),hl
        ld h,hi(changes_row)
        ld de,(changes_lead)
        flip_back upper
        ld de,(changes_lead)
        ld a,(de)
.next:  ld c,a
        flip_lower
        inc de
        ld a,(de)
        bit 5,a
        jr z,.next
        ld (changes_lead),de
        ret

changes_retreat:
        ld hl,(changes_y)
        dec hl
        ld (changes_y),hl
        ld h,hi(changes_row)
        ld de,(changes_lead)
        flip_back lower
        ld (changes_lead),de
        flip_back upper
        ret

; Unpacks row HL to DE, by walking there.
row_at: push de
        call changes_walk
        jp changes_copy

; Walks to both edges of the window, to find their places.
changes_settle:
        call changes_edges
        push hl
        ex de,hl
        call changes_walk
        ld hl,(changes_lead)
        ld (changes_trail),hl
        pop hl
        jr changes_walk

; Walks back to the leading edge.
changes_return:
        call changes_edges

changes_walk:
        ld de,(changes_y)
        or a
        sbc hl,de
        ret z
        add hl,de
        push hl
        push af
        call c,changes_retreat
        pop af
        call nc,changes_advance
        pop hl
        jr changes_walk

; HL = the row at the leading edge, and DE the one at the other. Z if that is the top.
changes_edges:
        ld de,(scroll_y)
        ld hl,BOTTOM
        add hl,de
        heading_down
        ret z
        ex de,hl
        ret

; The edges change parts, and move a row. The hidden file has the new leading row ready.
changes_reverse:
        call changes_edges
        ld (changes_y),hl
        ld hl,(changes_lead)
        ld de,(changes_trail)
        jr z,.down
        skip dec
        ex de,hl
        skip dec
        xor a
        jr .moved
.down:  skip inc
        ex de,hl
        skip inc
        ld a,WINDOW_HEIGHT-1
.moved: ld (changes_lead),hl
        ld (changes_trail),de
        call scroll_hidden_row
        ld de,changes_row
        ld bc,WINDOW_WIDTH
        ldir
        ret

        if LOOPS
; The strip repeats a looping map's first rows after its last, so only the places change.
changes_to_first:
        ld hl,(scroll_height)
        call .negate
        ex de,hl
        ld hl,(scroll_shift)
        call .negate
        jr changes_shift
.negate:
        xor a
        sub l
        ld l,a
        sbc a,a
        sub h
        ld h,a
        ret

changes_to_last:
        ld de,(scroll_height)
        ld hl,(scroll_shift)

changes_shift:
        ld b,h
        ld c,l
        ld hl,(changes_y)
        add hl,de
        ld (changes_y),hl
        ld hl,(changes_lead)
        add hl,bc
        ld (changes_lead),hl
        ld hl,(changes_trail)
        add hl,bc
        ld (changes_trail),hl
        ret
        endif

changes_y:
        dw 0
changes_lead:
        dw scroll_rows.second
changes_trail:
        dw scroll_rows.second
