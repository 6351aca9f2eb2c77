; Ski between the trees, with O and P. The slope gets steeper.
; IX, AF' and I belong to the display: never touch them.
        include "blitsmith.inc"

STRAIGHT      equ BS_IMAGE_SKIER
TURNING_LEFT  equ BS_IMAGE_SKIER+1
TURNING_RIGHT equ BS_IMAGE_SKIER+2
FALLEN        equ BS_IMAGE_SKIER+3

SKIER_Y       equ 8
SKI_TIPS      equ SKIER_Y+4
RIGHT_EDGE    equ 41

main:   call bs_init
start:  ld a,20
        ld (skier_x),a
        ld hl,0
        ld (metres),hl
        call bs_scroll_to
        ld l,STRAIGHT
        call show
        ld b,25
        call wait

step:   call pace
        call steer
        push hl
        ld a,1
        call bs_scroll          ; this takes the sprites off, so they follow at once
        pop hl
        call show
        ld de,(metres)
        inc de
        ld (metres),de
        ld l,9
        call print
        call hits_a_tree
        jr z,step

        ld l,FALLEN
        call show
        ld de,(metres)
        ld hl,(best)
        or a
        sbc hl,de
        jr nc,no_record
        ld (best),de
        ld l,13
        call print
no_record:
        ld b,50
        call wait
        jr start

; Moves the skier as the keys say. L = the image for that.
steer:  call bs_buttons
        ld b,a
        ld a,(skier_x)
        ld c,a
        ld a,b
        and BS_LEFT
        jr z,not_left
        ld l,TURNING_LEFT
        dec c
        jr keep_in
not_left:
        ld l,STRAIGHT
        ld a,b
        and BS_RIGHT
        ret z
        ld l,TURNING_RIGHT
        inc c
keep_in:
        ld a,c
        cp RIGHT_EDGE+1
        ret nc
        ld (skier_x),a
        ret

; Shows the skier as image L.
show:   ld a,(skier_x)
        ld e,a
        xor a
        ld d,a
        ld bc,SKIER_Y
        call bs_show
        jp bs_update

; Prints DE in row L of the panel.
print:  ld a,25
        ld b,5
        jp bs_number

; Returns NZ if either ski is on something black.
hits_a_tree:
        call bs_scroll_y
        ld hl,SKI_TIPS
        add hl,de
        ld de,BS_HEIGHT_OF_MAP
        sbc hl,de
        jr nc,wrapped
        add hl,de
wrapped:
        ex de,hl
        push de
        ld a,(skier_x)
        call bs_map_at
        pop de
        or a
        ret nz
        ld a,(skier_x)
        add a,2
        call bs_map_at
        or a
        ret

; Waits 4 frames, or 3 from 200 metres on, or 2 from 600.
pace:   ld b,4
        ld hl,(metres)
        ld de,-200
        add hl,de
        jr nc,wait
        dec b
        ld de,-400
        add hl,de
        jr nc,wait
        dec b

; Waits B frames.
wait:   push bc
        call bs_wait_frame
        pop bc
        djnz wait
        ret

skier_x:
        db 0
metres: dw 0
best:   dw 0
