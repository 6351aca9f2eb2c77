;; Scrolls down each map and back, a step a frame. Up and down take over while they are held, and
;; fire goes on to the next map.

        section viewer, system
bs_main:
        if VIEWER_SPRITES
        call sprites_parade
        endif
.frame: call bs_wait_frame
        call bs_buttons
        ld hl,.held
        ld c,(hl)
        ld (hl),a
        ld b,a
        xor c
        and b
        and 16
        jr nz,.next_map
        ld a,-1
        bit 0,b
        jr nz,.head
        ld a,1
        bit 1,b
        jr z,.step
.head:  ld (.heading+1),a
.step:  call bs_scroll_y
        push de
.heading:
        ld a,1
        call bs_scroll
        if VIEWER_SPRITES
        call bs_update
        endif
        call bs_scroll_y
        pop hl
        or a
        sbc hl,de
        jr nz,.frame
        ld a,(.heading+1)       ; it has met an end
        neg
        ld (.heading+1),a
        jr .frame
.next_map:
        ld a,0
        inc a
        cp VIEWER_MAPS
        jr c,.show
        xor a
.show:  ld (.next_map+1),a
        ld de,0
        call bs_scroll_map
        jr .frame
.held:  db 0
