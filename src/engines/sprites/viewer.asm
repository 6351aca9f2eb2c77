        section viewer, system

VIEWER_TURNS    equ (VIEWER_SLOTS+3)/4  ; so each sprite is steered on every fourth update

bs_main:
        call bs_init
        ld b,VIEWER_SLOTS
.show:  push bc
        call viewer_show
        pop bc
        djnz .show
.frame: ld b,VIEWER_TURNS
.turn:  push bc
        call viewer_steer
        pop bc
        djnz .turn
        call bs_wait_frame
        call bs_update
        jr .frame

; Shows the next image in the next slot, somewhere in the window.
viewer_show:
        ld c,VIEWER_HEIGHT
        ld de,VIEWER_TOP
        call viewer_anywhere
        push de
        ld c,VIEWER_WIDTH
        ld de,VIEWER_LEFT
        call viewer_anywhere
        pop bc
        call viewer_next_image
        call viewer_next_slot
        jp bs_show

; Turns the next sprite back if it has left the window, and otherwise now and then.
viewer_steer:
        call viewer_next_slot
        call bs_x
        ld hl,-VIEWER_LEFT
        ld bc,2*256+VIEWER_WIDTH        ; east
        call .keep_in
        ret nc
        ld a,(viewer_slot)
        call bs_y
        ld hl,-VIEWER_TOP
        ld bc,4*256+VIEWER_HEIGHT       ; south
        call .keep_in
        ret nc
        call bs_random
        cp 64
        ret nc
        if VIEWER_IMAGES>VIEWER_SLOTS
        push af
        call viewer_next_image
        ld a,(viewer_slot)
        call bs_image
        pop af
        endif
        jr .head

; Returns with carry if HL+DE is from 0 to C. Otherwise heads roughly for B, or away from it.
.keep_in:
        add hl,de
        ld a,h
        add a,a
        jr c,.back
        jr nz,.beyond
        ld a,l
        scf
        sbc a,c
        ret c
.beyond:
        inc b
        inc b
        inc b
        inc b
.back:  ld c,3
        ld e,b
        call viewer_anywhere
        ld a,e
        dec a
.head:  and 7
        ld l,a
        ld a,(viewer_slot)
        call bs_head
        or a
        ret

; Adds a random number below C to DE.
viewer_anywhere:
        push de
        push bc
        call bs_random
        pop bc
        pop hl
.reduce:
        sub c
        jr nc,.reduce
        add a,c
        ld e,a
        ld d,0
        add hl,de
        ex de,hl
        ret

viewer_next_slot:
        ld a,(viewer_slot)
        inc a
        cp VIEWER_SLOTS
        jr c,.keep
        xor a
.keep:  ld (viewer_slot),a
        ret

; Returns it in L.
viewer_next_image:
        ld a,(viewer_image)
        ld l,a
        inc a
        cp lo(VIEWER_IMAGES)
        jr nz,.keep
        xor a
.keep:  ld (viewer_image),a
        ret

viewer_slot:
        db VIEWER_SLOTS
viewer_image:
        db 0
