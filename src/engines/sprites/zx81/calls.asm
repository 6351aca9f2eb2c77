;; The sprite calls on the ZX81. They only note what is wanted; bs_update draws it.
;;
;; A slot is code, which loads the address of the image's entry in sprite_images, x and y, and jumps to
;; sprites_draw or to the routine for its heading. It is entered with HL at itself and DE = SLOT_BYTES,
;; so a hidden slot needs only two other bytes at its start to pass on to the next.

SLOT_BYTES equ 16
SLOT_IMAGE equ 2
SLOT_X equ 5
SLOT_Y equ 8
SLOT_JUMP equ 11
SLOT_SHOWN equ $21d9            ; exx, ld hl,
SLOT_HIDDEN equ $e919           ; add hl,de, jp (hl)
; An image's entry starts with what bs_update needs, and goes on:
IMAGE_WIDTH equ 12
IMAGE_NEXT equ 14

;; HL = byte \1 of slot A, or returns if there is no such slot. Spoils AF.
        macro find_slot
        cp SLOTS
        ret nc
        if SLOTS<=256/SLOT_BYTES
        rept 4
        add a,a
        endm
        add a,lo(sprite_slots+\1)
        ld l,a
        ld h,hi(sprite_slots)
        else
        push de
        ld l,a
        ld h,0
        rept 4
        add hl,hl
        endm
        ld de,sprite_slots+\1
        add hl,de
        pop de
        endif
        endm

;; Moves HL from byte \1 of a slot to byte \2. Spoils AF.
        macro within_slot
        ld a,l
        xor (\1)^(\2)
        ld l,a
        endm

        macro store_word
        ld (hl),lo(\1)
        inc l
        ld (hl),hi(\1)
        endm

;; Stores DE and BC as the position at HL.
        macro store_position
        ld (hl),e
        inc l
        ld (hl),d
        inc l
        inc l
        ld (hl),c
        inc l
        ld (hl),b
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
        ld a,SLOTS
.slot:  dec a
        push af
        ld de,0
        ld b,d
        ld c,d
        call bs_move
        pop af
        push af
        ld l,0
        call bs_image
        pop af
        push af
        call bs_hide
        pop af
        jr nz,.slot
        ld hl,0
        call bs_camera
        jp sprites_erase

; From now on, draws every sprite HL pixels higher than its y. Spoils AF and HL.
bs_camera:
        if STEP_Y>1
        ld a,l
        and -STEP_Y
        ld l,a
        endif
        ld a,2*GUARD_ROWS
        sub l
        ld (sprites_draw.low+1),a
        sbc a,a
        sub h
        ld (sprites_draw.high+1),a
        ret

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
        store_word SLOT_SHOWN
        within_slot 1,SLOT_X
        snap_to_grid
        jr sprite_place

_bs_move:
        pop hl
        pop bc
        push hl

; Moves slot A to x = DE, y = BC. Spoils AF, BC, DE and HL.
bs_move:
        find_slot SLOT_X
        snap_to_grid
        if WALKS
        push hl
        call sprite_walk
        pop hl
        endif
sprite_place:
        store_position
        ret

; Gives slot A image L. Spoils AF, DE and HL.
bs_image:
        ld e,l
        find_slot SLOT_IMAGE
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
        store_word SLOT_HIDDEN
        within_slot 1,SLOT_JUMP
        store_word sprites_draw
        ret

; Heads slot A in direction L. Spoils AF, DE and HL.
bs_head:
        ld e,l
        find_slot SLOT_JUMP
        ld a,e
        cp 8
        jr c,.heading
        ld a,8
.heading:
        add a,a
        add a,lo(sprite_headings)
        ld e,a
        ld d,hi(sprite_headings)
        ld a,(de)
        ld (hl),a
        inc e
        inc l
        ld a,(de)
        ld (hl),a
        ret

; DE = x or y of slot A. Spoils AF and HL.
bs_x:   find_slot SLOT_X
        jr sprite_coordinate
bs_y:   find_slot SLOT_Y
sprite_coordinate:
        ld e,(hl)
        inc hl
        ld d,(hl)
        ret

;; Takes one step of \1 grid places across and \2 down.
        macro heading
        rept STEP_X*(\1>0)
        inc de
        endm
        rept STEP_X*(\1<0)
        dec de
        endm
        rept STEP_Y*(\2>0)
        inc bc
        endm
        rept STEP_Y*(\2<0)
        dec bc
        endm
        jp sprite_stepped
        endm

sprite_heads:
.n:     heading 0,-1
.ne:    heading 1,-1
.e:     heading 1,0
.se:    heading 1,1
.s:     heading 0,1
.sw:    heading -1,1
.w:     heading -1,0
.nw:    heading -1,-1

; Notes the new position in the slot at HL', and draws it.
sprite_stepped:
        exx
        push hl
        exx
        ex (sp),hl
        within_slot 0,SLOT_X
        store_position
        if WALKS
        within_slot SLOT_Y+1,SLOT_X
        call sprite_walk_on
        ld a,(hl)
        dec l
        ld l,(hl)
        ld h,a
        pop af
        else
        pop hl
        endif
        jp sprites_draw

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
        add a,a                 ; only SLOT_SHOWN has bit 7
        ret nc
        inc hl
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
        inc hl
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

        section sprite_headings, page
sprite_headings:
        dw sprite_heads.n,sprite_heads.ne,sprite_heads.e,sprite_heads.se
        dw sprite_heads.s,sprite_heads.sw,sprite_heads.w,sprite_heads.nw
        dw sprites_draw

        if SLOTS<256/SLOT_BYTES
        section sprite_slots, align SLOT_BYTES, page
        else
        section sprite_slots, align 256
        endif
sprite_slots:
        rept SLOTS
        dw SLOT_HIDDEN,sprite_images
        ld de,0
        ld bc,0
        jp sprites_draw
        ds SLOT_BYTES-13
        endm
        jp sprites_done
