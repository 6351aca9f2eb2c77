;; The sprite calls on the ZX81. They only note what is wanted; bs_update draws it.
;;
;; A slot is a state, the address of the image's entry in sprite_images, x and y. The state has bit 7
;; set if the sprite is shown, and its heading plus 1 below that, or 0 if it stands still.

SLOT_BYTES equ 8
; An image's entry starts with what bs_update needs, and goes on:
IMAGE_WIDTH equ 12
IMAGE_NEXT equ 14

;; HL = byte \1 of slot A, or returns if there is no such slot. Spoils AF.
        macro find_slot
        cp SLOTS
        ret nc
        if SLOTS<=256/SLOT_BYTES
        add a,a
        add a,a
        add a,a
        add a,lo(sprite_slots+\1)
        ld l,a
        ld h,hi(sprite_slots)
        else
        push de
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld de,sprite_slots+\1
        add hl,de
        pop de
        endif
        endm

;; Leaves the carry alone.
        macro next_in_slot
        if SLOTS<=256/SLOT_BYTES
        inc l
        else
        inc hl
        endif
        endm

        macro snap_to_grid
        if STEP_X>1
        ld a,e
        and -STEP_X
        ld e,a
        endif
        if STEP_Y>1
        ld a,c
        and -STEP_Y
        ld c,a
        endif
        endm

        section sprite_calls

; Takes every sprite away. Spoils AF, BC, DE and HL.
bs_init:
        ld hl,sprite_slots
        ld de,sprite_slots+1
        ld bc,SLOTS*SLOT_BYTES-1
        ld (hl),0
        ldir
        ld a,SLOTS
.slot:  dec a
        push af
        ld l,0
        call bs_image
        pop af
        jr nz,.slot
        jp sprites_erase

_bs_show:
        pop bc
        ld (.caller+1),bc
        pop de
        pop bc
        call bs_show
.caller:
        jp 0

; Shows image L in slot A at x = DE, y = BC. Spoils AF, BC, DE and HL.
bs_show:
        push de
        push af
        call bs_image
        pop af
        pop de
        find_slot 0
        set 7,(hl)
        inc hl
        inc hl
        inc hl
        snap_to_grid
        jr sprite_place

_bs_move:
        pop hl
        pop bc
        push hl

; Moves slot A to x = DE, y = BC. Spoils AF, BC, DE and HL.
bs_move:
        find_slot 3
        snap_to_grid
        if WALKS
        push hl
        call sprite_walk
        pop hl
        endif
sprite_place:
        ld (hl),e
        next_in_slot
        ld (hl),d
        next_in_slot
        ld (hl),c
        next_in_slot
        ld (hl),b
        ret

; Gives slot A image L. Spoils AF, DE and HL.
bs_image:
        ld e,l
        find_slot 1
        ld a,e
        if IMAGES<256
        cp IMAGES
        ret nc
        endif
sprite_dress:
        rrca
        rrca
        rrca
        rrca
        ld e,a
        and $0f
        ld d,a
        xor e
        add a,lo(sprite_images)
        ld (hl),a
        inc hl
        ld a,d
        adc a,hi(sprite_images)
        ld (hl),a
        ret

        if WALKS
; Goes on to the next image if DE and BC differ from the position at HL. Keeps BC and DE.
sprite_walk:
        push hl
        ld a,(hl)
        xor e
        jr nz,.moved
        inc hl
        ld a,(hl)
        xor d
        jr nz,.moved
        inc hl
        ld a,(hl)
        xor c
        jr nz,.moved
        inc hl
        ld a,(hl)
        xor b
.moved: pop hl
        ret z
sprite_walk_on:
        push de
        dec hl
        ld d,(hl)
        dec hl
        ld a,(hl)
        add a,IMAGE_NEXT
        ld e,a
        ld a,(de)
        call sprite_dress
        pop de
        ret
        endif

; Hides slot A, and stops it. Spoils AF and HL.
bs_hide:
        find_slot 0
        ld (hl),0
        ret

; Heads slot A in direction L. Spoils AF, E and HL.
bs_head:
        ld e,l
        find_slot 0
        ld a,e
        inc a
        cp 9
        jr c,.heading
        xor a
.heading:
        xor (hl)
        and $7f
        xor (hl)
        ld (hl),a
        ret

; DE = x or y of slot A. Spoils AF and HL.
bs_x:   find_slot 3
        jr sprite_coordinate
bs_y:   find_slot 5
sprite_coordinate:
        ld e,(hl)
        inc hl
        ld d,(hl)
        ret

; Moves the slot at HL one step along heading A/2-1. Spoils AF, DE and HL.
sprite_step:
        add a,a
        add a,lo(sprite_steps-4)
        ld e,a
        ld d,hi(sprite_steps)
        inc hl
        inc hl
        rept 4
        inc hl
        ld a,(de)
        if \1%2
        adc a,(hl)
        else
        add a,(hl)
        endif
        ld (hl),a
        inc e
        endm
        if WALKS
        ld de,-3
        add hl,de
        jp sprite_walk_on
        else
        ret
        endif

        if COLLISIONS
; A = the lowest slot from L on, other than A, whose frame overlaps that of slot A; or 255.
; Spoils F, BC, DE and HL.
bs_hit: ld c,l
        ld (.own+1),a
        call .frame
        sbc a,a
        cpl
        ret nc
        ld a,b
        ld (.own_width+1),a
        ld (.own_x+1),de
        call .down
        ld a,b
        ld (.own_height+1),a
        ld (.own_y+1),de
        dec c
.next:  inc c
        ld a,c
        cp SLOTS
        jr nc,.none
.own:   cp 0
        jr z,.next
        call .frame
        jr nc,.next
        push hl
.own_x: ld hl,0
.own_width:
        ld a,0
        call .overlap
        pop hl
        jr nc,.next
        call .down
.own_y: ld hl,0
.own_height:
        ld a,0
        call .overlap
        jr nc,.next
        ld a,c
        ret
.none:  ld a,255
        ret

; Carry if A pixels from HL meet B pixels from DE.
.overlap:
        or a
        sbc hl,de
        inc h
        jr z,.before
        dec h
        jr nz,.apart
        ld a,l
        cp b
        ret
.before:
        dec a
        add a,l
        ret
.apart: or a
        ret

; Carry if slot A is shown. DE is then the left of its frame and B the width, and .down gives the
; top and the height. Both count from the window.
.frame: find_slot 0
        ld a,(hl)
        add a,a
        ret nc
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,(de)
        ld (.bias+1),a
        inc e
        inc e
        ld a,(de)
        ld (.down+1),a
        ld a,e
        add a,IMAGE_WIDTH-2
        ld e,a
        ld a,(de)
        ld b,a
        inc e
        ld a,(de)
        ld (.height+1),a
.bias:  ld e,0
        jr .less
.down:  ld e,0
.height:
        ld b,0
.less:  inc hl
        ld a,(hl)
        sub e
        ld e,a
        inc hl
        ld a,(hl)
        sbc a,0
        ld d,a
        scf
        ret
        endif

        section sprite_steps, page
sprite_steps:
        dw 0,-STEP_Y,STEP_X,-STEP_Y,STEP_X,0,STEP_X,STEP_Y
        dw 0,STEP_Y,-STEP_X,STEP_Y,-STEP_X,0,-STEP_X,-STEP_Y

        if SLOTS<=256/SLOT_BYTES
        section sprite_slots, page
        else
        section sprite_slots
        endif
sprite_slots:
        rept SLOTS
        db 0
        dw sprite_images,0,0
        db 0
        endm
