        section sound_state, page

; A voice. What a frame without a new note needs comes first, in the order in which it is used.
VOICE_LEFT      equ 0           ; frames until the next code
VOICE_STEP      equ 1           ; this note's slide
VOICE_FADE_LEFT equ 2           ; frames until the level falls, or 0
VOICE_FADE      equ 3
VOICE_LEVEL     equ 4
VOICE_CHANNEL   equ 5           ; bit 7 is set while an effect has borrowed it
VOICE_PITCH     equ 6
VOICE_WAVE      equ 7
VOICE_MIXER     equ 8           ; the channel's two bits in register 7
VOICE_VOLUME    equ 9
VOICE_SLIDE     equ 10
VOICE_LENGTH    equ 11
VOICE_REPEATS   equ 12          ; notes left of a repeat
VOICE_NEXT      equ 13
VOICE_START     equ 15
VOICE_BACK      equ 17          ; where the repeat came from
VOICE_SIZE      equ 19

SOUND_NO_WISH   equ $ff

        macro sound_voice
        db 0,0,0,0,0,\1,0,0,9<<\1
        ds VOICE_SIZE-9
        endm

;; Writes \2 to register \1. Spoils A.
        macro ay_write
        ld a,\1
        out (AY_SELECT),a
        ld a,\2
        out (AY_WRITE),a
        endm

sound_state:
; The calls only leave their wish for the next tick, so they need not hold interrupts off.
sound_wished_tune:
        db SOUND_NO_WISH
sound_wished_effect:
        db SOUND_NO_WISH
sound_has_tune:
        db 0
sound_mixer:
        db AY_PORT_BITS|$3f
sound_a:
        sound_voice 0
sound_b:
        sound_voice 1
sound_c:
        sound_voice 2
sound_effect:
        sound_voice 2
sound_state_end:

        section sound_driver

; Starts effect A. Spoils nothing.
bs_sound:
        ld (sound_wished_effect),a
        ret

; Starts tune A. Spoils nothing.
bs_tune:
        ld (sound_wished_tune),a
        ret

; Stops the tune and the effect. Spoils HL.
bs_silence:
        ld hl,SOUND_EFFECTS*256+SOUND_TUNES     ; the first numbers that nothing has
        ld (sound_wished_tune),hl
        ret

; Call this once a frame. Spoils AF, BC, DE, HL and the AY's selected register.
bs_sound_tick:
        ld hl,(sound_wished_tune)
        ld a,h
        and l
        inc a
        call nz,sound_grant
        ld a,(sound_has_tune)
        or a
        jr z,.effect
        ld hl,sound_a
        call sound_play
        ld hl,sound_b
        call sound_play
        ld hl,sound_c
        call sound_play
.effect:
        ld a,(sound_c+VOICE_CHANNEL)
        rla
        ret nc
        ld hl,sound_effect

; One frame of voice HL.
sound_play:
        dec (hl)
        jr z,sound_read
sound_go_on:
        inc l
        ld a,(hl)               ; VOICE_STEP
        or a
        call nz,sound_slide
        inc l
        ld a,(hl)               ; VOICE_FADE_LEFT
        or a
        ret z
        dec (hl)
        ret nz
        ld d,h
        ld e,l
        inc l
        ld a,(hl)               ; VOICE_FADE
        inc l
        dec (hl)                ; VOICE_LEVEL
        jr z,sound_put_level
        ld (de),a

; Sends the VOICE_LEVEL at HL to the chip, and leaves HL at VOICE_CHANNEL.
sound_put_level:
        ld b,(hl)
        inc l
        ld a,(hl)
        add a,8
        ret m
        out (AY_SELECT),a
        ld a,b
        out (AY_WRITE),a
        ret

; Adds A to the pitch of the voice whose VOICE_STEP is at HL. Keeps HL.
sound_slide:
        push hl
        ld de,VOICE_PITCH-VOICE_STEP
        add hl,de
        add a,(hl)
        cp SOUND_PITCHES
        jr nc,.done
        ld (hl),a
        dec l
        call sound_put_pitch
.done:  pop hl
        ret

; Follows the codes of voice HL as far as its next note, rest or hold.
sound_read:
        push ix
        push hl
        pop ix
        ld e,(ix+VOICE_NEXT)
        ld d,(ix+VOICE_NEXT+1)
.code:  ld a,(de)
        inc de
        cp SOUND_END
        jr c,sound_take_time
        sub SOUND_LENGTH
        jr c,.fade
        inc a
        ld (ix+VOICE_LENGTH),a
        jp .code
.fade:  add a,SOUND_LENGTH-SOUND_FADE
        jr nc,.volume
        ld (ix+VOICE_FADE),a
        jp .code
.volume:
        add a,SOUND_FADE-SOUND_VOLUME
        jr nc,.wave
        ld (ix+VOICE_VOLUME),a
        jp .code
.wave:  add a,SOUND_VOLUME-SOUND_WAVE
        jr nc,.slide
        ld (ix+VOICE_WAVE),a
        call sound_put_wave
        jp .code
.slide: cp SOUND_SLIDE-SOUND_WAVE+256
        jr c,.end
        ld a,(de)
        inc de
        jr nz,.repeat
        ld (ix+VOICE_SLIDE),a
        jp .code
.repeat:
        ld (ix+VOICE_REPEATS),a
        ex de,hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ex de,hl
        ld (ix+VOICE_BACK),e
        ld (ix+VOICE_BACK+1),d
        ld d,b
        ld e,c
        jp .code
.end:   ld e,(ix+VOICE_START)
        ld d,(ix+VOICE_START+1)
        ld a,l
        cp lo(sound_effect)
        jr nz,.code

; The effect is over, and the tune's third voice is heard again.
        ld ix,sound_c
        res 7,(ix+VOICE_CHANNEL)
        call sound_put_wave
        ld hl,sound_c+VOICE_LEVEL
        jr sound_put_note

; Starts the note, rest or hold A of voice HL and IX. Its next code is at DE.
sound_take_time:
        ld b,a
        ld a,(ix+VOICE_LENGTH)
        ld (hl),a
        ld a,(ix+VOICE_REPEATS)
        or a
        jr z,.store
        dec (ix+VOICE_REPEATS)
        jr nz,.store
        ld e,(ix+VOICE_BACK)
        ld d,(ix+VOICE_BACK+1)
.store: ld (ix+VOICE_NEXT),e
        ld (ix+VOICE_NEXT+1),d
        ld a,b
        cp SOUND_REST
        jr c,sound_strike
        pop ix
        jp nz,sound_go_on
sound_rest:
        xor a
        inc l
        ld (hl),a               ; VOICE_STEP
        inc l
        ld (hl),a               ; VOICE_FADE_LEFT
        inc l
        inc l
        ld (hl),a               ; VOICE_LEVEL
        jp sound_put_level

sound_strike:
        ld (ix+VOICE_PITCH),a
        inc l
        ld a,(ix+VOICE_SLIDE)
        ld (hl),a               ; VOICE_STEP
        inc l
        ld a,(ix+VOICE_FADE)
        ld (hl),a               ; VOICE_FADE_LEFT
        inc l
        inc l
        ld a,(ix+VOICE_VOLUME)
        ld (hl),a               ; VOICE_LEVEL
sound_put_note:
        pop ix
        call sound_put_level
        inc b
        dec b
        ret z

; Sends the pitch of the voice whose VOICE_CHANNEL is at HL.
sound_put_pitch:
        ld a,(hl)
        add a,a
        ret c
        ld c,a
        inc l
        ld e,(hl)               ; VOICE_PITCH
        inc l
        ld a,(hl)               ; VOICE_WAVE
        cp SOUND_NOISE
        jr z,.noise
        ld d,0
        ld hl,sound_periods-2*SOUND_LOWEST
        add hl,de
        add hl,de
        ay_write c,(hl)
        inc c
        inc hl
        ay_write c,(hl)
        ret
.noise: ld a,SOUND_PITCHES-1    ; the pitches spread over the periods 29 to 1
        sub e
        rrca
        rrca
        and $3f
        ld e,a
        srl a
        srl a
        add a,e
        inc a
        ld e,a
        ay_write 6,e
        ret

; Switches the channel of voice IX to tone or to noise. Spoils AF and BC.
sound_put_wave:
        bit 7,(ix+VOICE_CHANNEL)
        ret nz
        ld c,(ix+VOICE_MIXER)
        ld a,(ix+VOICE_WAVE)
        cp SOUND_NOISE
        ld a,$07
        jr nz,.mix
        ld a,$38
.mix:   and c
        ld b,a
        ld a,(sound_mixer)
        or c
        xor b                   ; a 0 lets the sound through
        ld (sound_mixer),a
        ld b,a
        ay_write 7,b
        ret

; Starts tune L and effect H, unless they are SOUND_NO_WISH.
sound_grant:
        ld de,SOUND_NO_WISH*$101
        ld (sound_wished_tune),de
        push hl
        ld a,l
        cp e
        call nz,sound_start_tune
        pop af
        cp SOUND_NO_WISH
        ret z
        ld hl,sound_c+VOICE_CHANNEL
        set 7,(hl)
        ld de,sound_no_effect
        cp SOUND_EFFECTS
        jr nc,.start
        add a,a
        ld e,a
        ld d,0
        ld hl,sound_effects
        add hl,de
        ex de,hl
.start: ld hl,sound_effect

; Sets voice HL to start at the address that DE points to, and steps DE past that.
sound_start_voice:
        ld (hl),1
        ld bc,VOICE_REPEATS
        add hl,bc
        ld (hl),b
        inc l
        ex de,hl
        ldi                     ; VOICE_NEXT
        ldi
        dec hl
        dec hl
        ldi                     ; VOICE_START
        ldi
        ex de,hl
        ret

sound_no_effect:
        dw sound_no_effect+2
        db SOUND_END

sound_start_tune:
        ld hl,sound_has_tune
        cp SOUND_TUNES
        jr nc,.stop
        ld (hl),1
        ld e,a
        add a,a
        add a,e
        ld e,a
        ld d,0
        ld hl,sound_tunes
        add hl,de
        add hl,de
        ex de,hl
        ld hl,sound_a
        call sound_start_voice
        ld hl,sound_b
        call sound_start_voice
        ld hl,sound_c
        jr sound_start_voice
.stop:  ld (hl),0
        ld hl,sound_a
        call sound_rest
        ld hl,sound_b
        call sound_rest
        ld hl,sound_c
        jp sound_rest
