; Collect the gems with the cursor keys. Each one wakes another bat.
        include "blitsmith.inc"

GEM       equ 0                 ; slots
HERO      equ 1
FIRST_BAT equ 2
SLOTS     equ 8

LEFT      equ 4                 ; how far a sprite may go
RIGHT     equ 150
TOP       equ 20
BOTTOM    equ 184

main:   call bs_init
start:  ld a,FIRST_BAT
hide:   push af
        call bs_hide
        pop af
        inc a
        cp SLOTS
        jr c,hide
        ld a,HERO
        ld l,BS_IMAGE_HERO_RUN
        ld de,76
        ld bc,100
        call bs_show
        ld a,FIRST_BAT
        ld (next_bat),a
        ld hl,0

round:  ld (score),hl
        call print_scores
        call place_gem
        call wake_bat

update: call bs_frames
        push de
        call bs_update
        call steer
        ld a,(next_bat)
bats:   dec a
        push af
        call fly
        pop af
        cp FIRST_BAT
        jr nz,bats
        pop bc
pace:   push bc                 ; 30 updates a second
        call bs_wait_frame
        call bs_frames
        pop bc
        ld a,e
        sub c
        cp 2
        jr c,pace

        ld a,HERO
        ld l,0
        call bs_hit
        cp BS_NONE
        jr z,update
        cp GEM
        jr nz,bitten
        ld a,BS_SOUND_GEM
        call bs_sound
        ld hl,(score)
        inc hl
        jr round

bitten: ld a,BS_SOUND_BITE
        call bs_sound
        ld b,45
pause:  push bc
        call bs_wait_frame
        pop bc
        djnz pause
        jp start

; Prints the score in HL, and the best so far.
print_scores:
        ex de,hl
        ld hl,(best)
        or a
        sbc hl,de
        jr nc,no_record
        ld (best),de
no_record:
        ld a,28
        call print
        ld de,(best)
        ld a,144
print:  ld l,4
        ld b,3
        jp bs_number

place_gem:
        ld a,36
        call anywhere
        push de
        ld a,12
        call anywhere
        pop bc
        ld a,GEM
        ld l,BS_IMAGE_GEM
        jp bs_show

; Shows another bat, if there is a slot for it, on the far side from the hero.
wake_bat:
        ld a,(next_bat)
        cp SLOTS
        ret z
        call flight_of
        ld (hl),BS_DOWN+BS_RIGHT
        ld a,TOP
        call anywhere
        push de
        ld a,HERO
        call bs_x
        ld a,e
        cp 80
        ld e,RIGHT
        jr c,far_side
        ld e,LEFT
far_side:
        pop bc
        ld hl,next_bat
        ld a,(hl)
        inc (hl)
        ld l,BS_IMAGE_BAT_FLY
        jp bs_show

; DE = A plus a random number below 128.
anywhere:
        push af
        call bs_random
        and 127
        pop de
        add a,d
        ld e,a
        ld d,0
        ret

steer:  ld a,HERO
        call walls
        cpl
        push af
        call bs_buttons
        pop bc
        and b
        and 15
        ld e,a
        ld a,HERO
        jr head

; Turns the bat in slot A away from any wall.
fly:    push af
        call walls
        ld b,a
        pop af
        push af
        call flight_of
        ld a,(hl)
        and b
        ld e,a
        ld d,0
        push hl
        ld hl,bounces
        add hl,de
        ld a,(hl)
        pop hl
        xor (hl)
        ld (hl),a
        ld e,a
        pop af

; Heads slot A the way that the buttons in E point.
head:   ld d,0
        ld hl,headings
        add hl,de
        ld l,(hl)
        jp bs_head

; HL = the flight of slot A.
flight_of:
        ld e,a
        ld d,0
        ld hl,flights
        add hl,de
        ret

; A = the directions in which slot A has reached a wall.
walls:  push af
        call bs_x
        pop af
        push de
        call bs_y
        pop hl
        ld b,0
        ld a,e
        cp TOP+1
        jr nc,not_top
        ld b,BS_UP
not_top:
        cp BOTTOM
        jr c,not_bottom
        ld b,BS_DOWN
not_bottom:
        ld a,l
        cp LEFT+1
        ld a,BS_LEFT
        jr c,both
        ld a,l
        cp RIGHT
        ld a,BS_RIGHT
        jr nc,both
        xor a
both:   or b
        ret

; By buttons: up is 1, down 2, left 4 and right 8.
headings:
        db BS_STILL,BS_NORTH,BS_SOUTH,BS_STILL,BS_WEST,BS_NORTH_WEST,BS_SOUTH_WEST,BS_WEST
        db BS_EAST,BS_NORTH_EAST,BS_SOUTH_EAST,BS_EAST,BS_STILL,BS_NORTH,BS_SOUTH,BS_STILL
bounces:                        ; the buttons to flip, by the walls that were hit
        db 0,3,3,0,12,15,15,0,12,15,15

flights:                        ; the buttons that each bat would be holding
        ds SLOTS
next_bat:
        db 0
score:  dw 0
best:   dw 0
