;; Finds whether a sprite may touch an earlier one, eight slots at a time.
;;
;; Each group of eight has a page, with a byte for every x and every y: the set of its slots that
;; stand there or before. So a step changes one bit for each axis, and XOR of two bytes gives all
;; the slots between them. The page's first byte is the set of slots that are shown.
;;
;; Throughout, E is the current slot's bit and D its group's page.

;; Moves H between the pages of x and y, where they differ.
        macro to_y_page
        rept GROUP_PAGES-1
        inc h
        endm
        endm

        macro to_x_page
        rept GROUP_PAGES-1
        dec h
        endm
        endm

;; Moves the slot past the boundary that follows position \1+\2, on the axis that starts at \3.
        macro cross
        ld a,\1
        add a,\3+\2
        ld l,a
        ld a,(hl)
        xor e
        ld (hl),a
        endm

;; These leave in C or B the higher of the old and the new position.
        macro step_east
        ld h,d
        cross c,0,X_ORIGIN
        inc c
        endm

        macro step_west
        ld h,d
        cross c,-1,X_ORIGIN
        endm

;; A = the slots of page H that are within reach, on axis \2, of position \1 or the one before it.
        macro within_reach
        ld a,\1
        if \2_PADDED
        add a,\2_ORIGIN+\2_REACH
        ld l,a
        ld d,(hl)
        sub 2*\2_REACH+2
        else
        add a,\2_REACH
        jr c,.far\@
        cp \2_LAST
        jr c,.high\@
.far\@: ld a,\2_LAST
.high\@:
        add a,\2_ORIGIN
        ld l,a
        ld d,(hl)
        ld a,\1
        sub \2_REACH+2
        jr nc,.low\@
        ld a,-1
.low\@: add a,\2_ORIGIN
        endif
        ld l,a
        ld a,(hl)
        xor d
        endm

;; Limits the coordinate \1, whose high byte is \2, to the positions of axis \3.
        macro keep_on_axis
        ld a,\2
        or a
        jr z,.near\@
        rla
        ccf
        sbc a,a
        ld \1,a
.near\@:
        ld a,\3_LAST
        cp \1
        jr nc,.on\@
        ld \1,a
.on\@:
        endm

        section bs_neighbours

        if !PAGED
; The EXIT of an attached slot: Z from a move at an edge, and NZ from the survey, with its position
; in BC and the low byte of its entry in bs_steps in A.
bs_attached:
        jp z,bs_edge
        ld l,a
        ld h,hi(bs_steps)
        pop de
        jp (hl)

.north_west:
        step_west
        jp .north
.north_east:
        step_east
.north: ld h,d
        to_y_page
        cross b,-1,Y_ORIGIN
        jp bs_look
.east:  step_east
        jp bs_look
.west:  step_west
        jp bs_look
.south_west:
        step_west
        jp .south
.south_east:
        step_east
.south: ld h,d
        to_y_page
        cross b,0,Y_ORIGIN
        inc b
        endif

; Looks for an earlier slot within reach of position C, B.
bs_look:
        ld h,d
        dec e
.group: within_reach c,X
        and e
        jr z,.clear
        ld e,a
        to_y_page
        within_reach b,Y
        to_x_page
        and e
        jr z,.clear
        ld l,0
        and (hl)
        jp nz,bs_cover
.clear: ld a,h
        cp hi(bs_sets)
        jp z,bs_survey_next
        rept GROUP_PAGES
        dec h
        endm
        ld e,$ff
        jp .group

; A changed slot has been erased and has taken its step. SP points at its ADDRESS.
bs_note_changed:
        pop hl
        pop bc
        pop hl
        pop hl
        pop hl
        pop de
        keep_on_axis c,e,X
        keep_on_axis b,d,Y
        pop hl
        ld h,0
        push hl                 ; it covers nothing, so far
        ld a,l
        rrca
        and 7
        add a,lo(bs_slot_bits)
        ld e,a
        ld d,hi(bs_slot_bits)
        ld a,(de)
        ld e,a
        ld a,l
        rept 5-GROUP_PAGES
        rrca
        endm
        and 15*GROUP_PAGES
        add a,hi(bs_sets)
        ld d,a
        ld a,l
        if !PAGED
        ld hl,SLOT_BOX+2-SLOT_FLAGS
        add hl,sp
        ld sp,hl
        push de                 ; an attached slot keeps them in its BOX
        endif

        ld h,d
        ld l,0
        rra
        ld a,(hl)
        jr c,.hidden
        or e
        ld (hl),a
        ld sp,(bs_stack)
        call bs_allow
        ld a,c
        add a,X_ORIGIN
        call bs_move_in_sets
        to_y_page
        ld a,b
        add a,Y_ORIGIN
        call bs_move_in_sets
        di
        jp bs_look
.hidden:
        or e
        xor e
        ld (hl),a
        jp bs_survey_next

; Brings the slot to entry A of page H, from wherever it was on that axis.
bs_move_in_sets:
        ld l,a
        ld a,(hl)
        and e
        jr nz,.from_before
.from_after:
        ld a,(hl)
        or e
        cp (hl)
        ret z
        ld (hl),a
        inc l
        jp .from_after
.from_before:
        dec l
        ld a,(hl)
        and e
        ret z
        xor (hl)
        ld (hl),a
        jp .from_before

        section bs_neighbour_tables, page
bs_slot_bits:
        db 1,2,4,8,16,32,64,128
        if !PAGED
bs_steps:                       ; by heading; it must not start a page
        jp bs_attached.north
        jp bs_attached.north_east
        jp bs_attached.east
        jp bs_attached.south_east
        jp bs_attached.south
        jp bs_attached.south_west
        jp bs_attached.west
        jp bs_attached.north_west
        jp bs_look
        endif
