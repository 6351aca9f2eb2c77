;; Start-up, the display driver and the game layer.
;;
;; The ROM's NMI handler counts border lines in A'. After the last it saves AF, BC, DE and HL, turns
;; NMIs off and jumps to IX, exactly 86 T after a horizontal sync. A frame is: vertical sync, top
;; border, picture, bottom border. Sinclair's own driver does the same, but needs IY.
;;
;; With ZX81_OWN_PICTURE an engine draws the picture. It gets one scanline more to prepare, which
;; comes out of the vertical sync, so the program keeps all its time. It starts at
;; zx81_own_picture, and jumps to zx81_picture_done within 80 T of where a 193rd line would begin.

        section start, system, at $4082
zx81_start:
        out ($fd),a             ; stop BASIC's display
        ld sp,$8000
        ld a,1-55               ; lines of each border at 50 Hz
        ld bc,$fffe
        in b,(c)
        bit 6,b
        jr nz,.timed
        ld a,1-31               ; and at 60 Hz
.timed: ld (zx81_top+1),a
        ld (zx81_bottom+1),a
        if ZX81_OWN_DISPLAY
        xor a
        ld d,a
        ld e,a
        call bs_scroll_map
        else
        ld hl,zx81_display
        ld (D_FILE),hl
        endif
        call zx81_first_frame
        call bs_main
.ended: jr .ended

zx81_first_frame:
        push af
        push bc
        push de
        push hl

; Vertical sync lasts from the first IN to the OUT, and reads the keyboard meanwhile.
zx81_sync:
        ld bc,$fefe
        ld hl,zx81_keys
.row:   in a,(c)
        cpl
        ld d,a
        xor (hl)
        and d                   ; the keys that went down since the last frame
        ld (hl),d
        inc hl
        or (hl)
        ld (hl),a
        inc hl
        rlc b
        jr c,.row

;; Shifts into C whether either of two keys is down. Each is a row and a mask. 63 T.
        macro either_key
        ld a,(zx81_keys+2*\1)
        and \2
        ld b,a
        ld a,(zx81_keys+2*\3)
        and \4
        or b
        add a,255
        rl c
        endm

        ld c,0
        either_key 7,4,6,1      ; fire 2: M or Enter
        either_key 7,1,4,1      ; fire: Space or 0
        either_key 5,1,4,4      ; right: P or 8
        either_key 5,2,3,16     ; left: O or 5
        either_key 1,1,4,16     ; down: A or 6
        either_key 2,1,4,8      ; up: Q or 7
        ld a,c
        ld (bs_buttons+1),a
        pause (7-ZX81_OWN_PICTURE)*207+33-86-1089-36-4*ZX81_OWN_PICTURE
zx81_next_picture:
        if ZX81_OWN_PICTURE
        ld ix,zx81_own_picture
        else
        ld ix,zx81_picture
        endif
zx81_top:
        ld a,0
        if ZX81_OWN_PICTURE
        inc a
        endif
        ex af,af'
        out ($ff),a             ; ends the sync, so that every line from here on gets its NMI
        out ($fe),a
        jr zx81_resume

; Runs the display file at HL: its first HALT for one scanline, and then 24 rows of eight.
zx81_picture:
        pause 9+207*ZX81_OWN_PICTURE
        ld bc,25*256+1
        ld a,$f5
        call .rows
zx81_picture_done:
        ld ix,zx81_sync
zx81_bottom:
        ld a,0
        if ZX81_OWN_PICTURE
        dec a
        endif
        ex af,af'
        out ($fe),a
        ld hl,(bs_frames.count+1)
        inc hl
        ld (bs_frames.count+1),hl
zx81_resume:
        pop hl
        pop de
        pop bc
        pop af
        ret
zx81_picture.rows:
        ld r,a
        ld a,$dd                ; from here R loses bit 6, and so interrupts, just after a full row
        ei
        jp (hl)

; Returns just after the picture, when the most time is left before the next. Spoils AF and HL.
bs_wait_frame:
        ld hl,bs_frames.count+1
        ld a,(hl)
.wait:  cp (hl)
        jr z,.wait
        ret

; DE = frames since the start.
bs_frames:
.count: ld de,0
        ret

; A = the buttons that are held.
bs_buttons:
        ld a,0
        ret

; A = a key that was typed, in ASCII, or 0. Spoils F, BC, DE and HL.
bs_key: ld hl,zx81_keys+1
        ld de,.names
.row:   ld c,1
.key:   ld a,(hl)
        and c
        jr z,.next
        xor (hl)
        ld (hl),a
        ld a,(de)
        or a
        ret nz
.next:  inc de
        sla c
        bit 5,c
        jr z,.key
        inc hl
        inc hl
        ld a,l
        sub lo(zx81_keys+17)
        jr nz,.row
        ret
.names: db 0,"ZXCVASDFGQWERT1234509876POIUY",13,"LKJH .MNB"

; For each row of the keyboard: the keys that are down, and those that bs_key has yet to give.
zx81_keys:
        ds 16

        section stack, system, blank, at $7e50
        ds $8000-$7e50
