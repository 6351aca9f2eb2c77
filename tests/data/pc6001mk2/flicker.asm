; A solid sprite of 4x12 pixels that hops between rows 100 and 104, over stripes of scenery.
; bs_update is called DELAY T after the sync pulse, and rests GAP T between erasing and drawing.
; With PAGED it draws on the page that is not on show, and shows that at once.
        section second_page, blank, at $4000
        ds $4000

        macro rest
        ld bc,\1/30+1
.spin\@: dec bc
        ld a,b
        or c
        jr nz,.spin\@
        endm

        section game
bs_main:
        ld hl,$2000+40*90
.stripe:
        ld (hl),$11
        set 6,h
        ld (hl),$11
        res 6,h
        inc hl
        ld a,h
        cp hi($2000+40*130)
        jr nz,.stripe
.frame: call bs_wait_frame
        rest DELAY
        call bs_update
        jr .frame

bs_update:
        ld hl,hops
        inc (hl)
        ld hl,40*100+10
        ld bc,16*256
        call paint
        rest GAP
        ld hl,40*100+10
        ld a,(hops)
        rra
        jr nc,.draw
        ld hl,40*104+10
.draw:  ld bc,12*256+$ff
        call paint
        if PAGED
        ld a,(hops)
        and 1
        show_page
        endif
        ret

; Stores C in B rows from HL.
paint:
        if PAGED
        ld a,(hops)
        and 1
        rrca
        rrca
        or h
        ld h,a
        endif
        ld de,40
.row:   ld (hl),c
        add hl,de
        djnz .row
        ret

hops:   db 0
