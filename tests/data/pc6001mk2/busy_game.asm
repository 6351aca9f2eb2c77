; A game that only takes time: BATCHES stretches with interrupts off of BATCH_TIME each, and then a
; wait for its turn, which comes every PERIOD frames (never, if that is 0). It notes what it sees.
        section notes, at $8000
updates:
        dw 0
frames: dw 0
sound_ticks:
        dw 0
buttons:
        db 0
keys_end:
        dw keys
keys:   ds 200
flips:  dw 0

        section game
bs_main:
        call bs_frames
        ld (frames),de
        ld hl,(updates)
        inc hl
        ld (updates),hl
        call bs_buttons
        ld (buttons),a
        call note_keys
        rept BATCHES
        call batch
        endm
        if PERIOD
.wait:  call bs_wait_frame
        call bs_frames
        ld a,(frames)
        sub e
        neg
        cp PERIOD
        jr c,.wait
        endif
        jp bs_main

note_keys:
        call bs_key
        or a
        ret z
        ld hl,(keys_end)
        ld (hl),a
        inc hl
        ld (keys_end),hl
        jr note_keys

batch:  di
        ld bc,BATCH_TIME/30
.spin:  dec bc
        ld a,b
        or c
        jr nz,.spin
        ei
        ret

; Writes to the video latch as a real flip does, since the timer's switch is there too.
bs_flip:
        ld hl,(flips)
        inc hl
        ld (flips),hl
        xor a
        show_page
        ret

; Takes as long as a busy tune's, and spoils all that it may.
bs_sound_tick:
        ld hl,(sound_ticks)
        inc hl
        ld (sound_ticks),hl
        ld de,0
        ld bc,80*256
.spin:  djnz .spin
        set_port AY_SELECT,8
        ret
