        section input, system

KEY_QUEUE_SIZE  equ 16

; The joystick's own bits.
BUTTON_UP       equ 1
BUTTON_DOWN     equ 2
BUTTON_LEFT     equ 4
BUTTON_RIGHT    equ 8
BUTTON_FIRE     equ 16
BUTTON_FIRE2    equ 32

;; Adds the button \2 to A if bit \1 of B is set.
        macro held_key
        bit \1,b
        jr z,.up\@
        or \2
.up\@:
        endm

held_keys:                      ; the sub-CPU's last reply
        db 0
keys_put:
        db 0
keys_taken:
        db 0
key_queue:
        ds KEY_QUEUE_SIZE

; A = what is held down on the joystick or the keyboard: cursor keys, space and shift.
; Spoils F and BC.
bs_buttons:
        set_port AY_SELECT,AY_JOYSTICK
        in a,(AY_READ)
        cpl
        and $3f
        ld c,a
        ld a,(held_keys)        ; space, 0, left, right, down, up, stop, shift
        or a
        jr z,.done
        ld b,a
        rrca
        rrca
        and BUTTON_UP|BUTTON_DOWN
        held_key 5,BUTTON_LEFT
        held_key 4,BUTTON_RIGHT
        held_key 7,BUTTON_FIRE
        held_key 0,BUTTON_FIRE2
.done:  or c
        ret

; A = the next key that was typed, with letters in upper case, or 0. Spoils F and HL.
bs_key: ld hl,(keys_put)
        ld a,h
        sub l
        ret z
        ld a,h
        call key_place
        ld a,(hl)
        ld hl,keys_taken
        inc (hl)
        cp 'a'
        ret c
        cp 'z'+1
        ret nc
        sub 'a'-'A'
        ret

; HL = the place in the queue for key number A.
key_place:
        and KEY_QUEUE_SIZE-1
        add a,lo(key_queue)
        ld l,a
        adc a,hi(key_queue)
        sub l
        ld h,a
        ret

on_key: push af
        push hl
        ld a,(keys_put)
        call key_place
        call read_sub_cpu
        ld (hl),a
        or a
        jr z,.done              ; MAME sends 0 when a key comes up
        ld hl,(keys_put)
        ld a,l
        sub h
        cp KEY_QUEUE_SIZE-1
        jr nc,.done             ; one place always stays free
        ld hl,keys_put
        inc (hl)
.done:  pop hl
        pop af
        ei
        ret

on_held_keys:
        push af
        call read_sub_cpu
        ld (held_keys),a
        pop af
        ei
        ret

on_other_byte:
        push af
        call read_sub_cpu
        pop af
        ei
        ret

; A = the byte that follows an interrupt from the sub-CPU.
read_sub_cpu:
        set_port PPI_CONTROL,$0c        ; let only reading raise the handshake's request
.wait:  in a,(SUB_CPU_STATUS)
        cpl
        and $28
        jr nz,.wait
        set_port PPI_CONTROL,$0d
        in a,(SUB_CPU_DATA)
        ret

; The reply takes about 2.5 ms, and interrupts. Spoils AF.
ask_for_held_keys:
        in a,(SUB_CPU_STATUS)
        rla
        ret nc                          ; the last command has not been taken yet
        set_port SUB_CPU_DATA,6
        ret
