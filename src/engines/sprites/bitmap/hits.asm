        section bs_hits_state

; A = the lowest slot from L on whose frame overlaps that of slot A, or BS_NONE. Spoils F, BC, DE
; and HL. The low bytes of x, and then of y, rule out nearly every slot before frames are compared.
bs_hit:
        ld e,l
        call bs_find
        ld (.own+1),hl
        to_field SLOT_ROUTINE,SLOT_X
        ld c,(hl)
        inc l
        ld b,(hl)
        ld (bs_last_slot+SLOT_X),bc     ; so that the search stops there
        to_field SLOT_Y,SLOT_FLAGS
        ld a,(hl)
        rra
        jr c,.none
        ld a,c
        add a,HIT_REACH_X
        ld c,a
        ld a,b
        add a,lo(HIT_REACH_Y)
        ld (.near+1),a
        ld a,e
        cp SLOT_COUNT
        jr nc,.none
        call bs_find
        ld de,SLOT_X-SLOT_SIZE
        add hl,de
        ld de,SLOT_SIZE
        ld b,HIT_SPAN_X

.next:  add hl,de
        ld a,c
        sub (hl)
        cp b
        jp nc,.next
.near:  ld a,0
        inc l
        sub (hl)
        dec l
        if HIT_SPAN_Y<256
        cp HIT_SPAN_Y
        jr nc,.next
        endif

        push hl
        to_field SLOT_X,SLOT_FLAGS
        ld a,(hl)
        pop hl
        srl a
        jr c,.next                      ; hidden
        cp SLOT_COUNT
        jr nc,.none
        push af
        push bc
        push hl
        to_field SLOT_X,SLOT_ROUTINE
.own:   ld de,0
        or a
        sbc hl,de
        add hl,de
        scf
        ccf
        call nz,bs_frames_overlap
        pop hl
        pop bc
        pop de
        ld a,d
        ret c
        ld de,SLOT_SIZE
        jr .next

.none:  ld a,NO_SLOT
        ret

; Sets the carry if the frames of the slots at HL and DE overlap.
bs_frames_overlap:
        push ix
        push de
        call bs_corner_of
        ld (.x+1),de
        ld (.y+1),bc
        ld a,(ix+SHAPE_WIDTH)
        ld (.width+1),a
        ld a,(ix+SHAPE_HEIGHT)
        ld (.height+1),a
        pop hl
        call bs_corner_of
        push bc
.x:     ld hl,0
.width: ld c,0
        ld a,(ix+SHAPE_WIDTH)
        call bs_spans_overlap
        pop de
.y:     ld hl,0
.height:
        ld c,0
        ld a,(ix+SHAPE_HEIGHT)
        pop ix
        ret nc

; Sets the carry if C pixels from HL overlap A pixels from DE.
bs_spans_overlap:
        or a
        sbc hl,de
        dec c
        ld b,0
        add hl,bc
        add a,c
        ld c,a
        or a
        sbc hl,bc
        ret
