;; The SID has no volume for each voice, so a note's level is its envelope's sustain, with the
;; fastest attack, decay and release. The waveforms and the top octave follow this file.
        section sound_pointer, blank, region ZERO_PAGE
sound_pointer:  ds 2

        section sound_state
SOUND_NO_WISH   equ $ff
EFFECT          equ 3           ; the voices are the tune's three, and then this
VOICE_STRUCK    equ $80

sound_state:
; The calls only leave their wish for the next tick, so they need not hold interrupts off.
sound_wished_tune:   db SOUND_NO_WISH
sound_wished_effect: db SOUND_NO_WISH
sound_octaves:  db 0
voice_left:     ds 4            ; frames until the next code, or 0 if it is not playing
voice_news:     ds 4            ; what the chip has yet to be told
voice_pitch:    ds 4
voice_level:    ds 4
voice_step:     ds 4            ; this note's slide
voice_fade_left: ds 4           ; frames until the level falls, or 0
voice_wave:     ds 4
voice_volume:   ds 4
voice_slide:    ds 4
voice_fade:     ds 4
voice_length:   ds 4
voice_repeats:  ds 4            ; notes left of a repeat
voice_next_low: ds 4
voice_next_high: ds 4
voice_start_low: ds 4
voice_start_high: ds 4
voice_back_low: ds 4            ; where the repeat came from
voice_back_high: ds 4
sound_state_end:

        section sound_driver
; Starts effect A.
bs_sound:
        sta sound_wished_effect
        rts

; Starts tune A.
bs_tune:
        sta sound_wished_tune
        rts

; Stops the tune and the effect, by asking for the first numbers that nothing has.
bs_silence:
        lda #SOUND_TUNES
        sta sound_wished_tune
        lda #SOUND_EFFECTS
        jmp bs_sound

sound_start:
        lda #0
        ldx #$17
.clear: sta SID,x
        dex
        bpl .clear
        lda #8                  ; a square wave
        sta SID+3
        sta SID+10
        sta SID+17
        lda #15
        sta SID_VOLUME
        rts

; Closes the gates. The next tick opens them again.
sound_hush:
        lda #0
        sta SID+4
        sta SID+11
        sta SID+18
        ldx #EFFECT
        lda #VOICE_STRUCK
.voice: sta voice_news,x
        dex
        bpl .voice
        rts

; The interrupt calls this once a frame.
bs_sound_tick:
        lda sound_wished_tune
        and sound_wished_effect
        cmp #SOUND_NO_WISH
        beq .play
        jsr sound_grant
.play:  ldx #EFFECT
.voice: lda voice_left,x
        beq .tell
        jsr sound_play
.tell:  lda voice_news,x
        beq .next
        jsr sound_put
.next:  dex
        bpl .voice
        rts

; One frame of voice X.
sound_play:
        dec voice_left,x
        beq sound_read
sound_go_on:
        lda voice_step,x
        beq .fade
        clc
        adc voice_pitch,x
        cmp #SOUND_PITCHES
        bcs .fade
        sta voice_pitch,x
        inc voice_news,x
.fade:  lda voice_fade_left,x
        beq .done
        dec voice_fade_left,x
        bne .done
        inc voice_news,x
        dec voice_level,x
        beq .done
        lda voice_fade,x
        sta voice_fade_left,x
.done:  rts

; Follows the codes of voice X as far as its next note, rest or hold.
sound_read:
        lda voice_next_low,x
        ldy voice_next_high,x
.jump:  sta sound_pointer
        sty sound_pointer+1
        ldy #0
.code:  lda (sound_pointer),y
        iny
        cmp #SOUND_END
        bcc sound_take_time
        beq .end
        cmp #SOUND_LENGTH
        bcc .setting
        sbc #SOUND_LENGTH-1
        sta voice_length,x
        bcs .code
.setting: cmp #SOUND_WAVE
        bcc .two_bytes
        cmp #SOUND_VOLUME
        bcs .level
        and #3
        sta voice_wave,x
        bcc .code
.level: cmp #SOUND_FADE
        and #15
        bcs .fade
        sta voice_volume,x
        bcc .code
.fade:  sta voice_fade,x
        bcs .code
.two_bytes: cmp #SOUND_REPEAT
        lda (sound_pointer),y
        iny
        bcs .repeat
        sta voice_slide,x
        bcc .code
.repeat: sta voice_repeats,x
        tya
        adc #1                  ; and the carry: past the address
        adc sound_pointer
        sta voice_back_low,x
        lda sound_pointer+1
        adc #0
        sta voice_back_high,x
        lda (sound_pointer),y
        pha
        iny
        lda (sound_pointer),y
        tay
        pla
        jmp .jump
.end:   cpx #EFFECT
        beq sound_stop
        lda voice_start_low,x
        ldy voice_start_high,x
        jmp .jump

; When the effect stops, the tune's third voice is heard again.
sound_stop:
        lda #0
        sta voice_left,x
        lda #VOICE_STRUCK
        sta voice_news+EFFECT-1
        bne sound_rest

; Starts the note, rest or hold A of voice X. Its next code is at (sound_pointer),y.
sound_take_time:
        pha
        lda voice_length,x
        sta voice_left,x
        tya
        ldy sound_pointer+1
        adc sound_pointer
        bcc .counted
        iny
.counted: pha
        lda voice_repeats,x
        beq .store
        dec voice_repeats,x
        bne .store
        pla
        lda voice_back_low,x
        ldy voice_back_high,x
        pha
.store: pla
        sta voice_next_low,x
        tya
        sta voice_next_high,x
        pla
        cmp #SOUND_REST
        beq sound_rest
        bcc .strike
        jmp sound_go_on
.strike: sta voice_pitch,x
        lda voice_slide,x
        sta voice_step,x
        lda voice_fade,x
        sta voice_fade_left,x
        lda voice_volume,x
        sta voice_level,x
        lda #VOICE_STRUCK
        sta voice_news,x
        rts

sound_rest:
        lda #0
        sta voice_step,x
        sta voice_fade_left,x
        sta voice_level,x
        inc voice_news,x
        rts

; Tells the chip of voice X, if that has a channel. The effect has the third while it plays.
sound_put:
        lda voice_left+EFFECT
        beq .no_effect
        cpx #EFFECT-1
        beq .told
        bne .heard
.no_effect: cpx #EFFECT
        beq .told
.heard: lda voice_pitch,x
        ldy #8
        sec
.octave: dey
        sbc #12
        bcs .octave
        sty sound_octaves
        adc #12
        asl a
        tay
        lda sound_top_octave,y
        sta sound_pointer
        lda sound_top_octave+1,y
        ldy sound_octaves
        beq .tuned
.halve: lsr a
        ror sound_pointer
        dey
        bne .halve
.tuned: ldy .channels,x
        sta SID+1,y
        lda sound_pointer
        sta SID,y
        lda voice_level,x
        rept 4
        asl a
        endm
        sta SID+6,y
        lda voice_news,x
        bpl .told
        ldy voice_wave,x
        lda sound_waveforms,y
        ldy .channels,x
        sta SID+4,y
        ora #1
        sta SID+4,y
.told:  lda #0
        sta voice_news,x
        rts
.channels: db 0, 7, 14, 14

sound_grant:
        lda sound_wished_tune
        cmp #SOUND_NO_WISH
        beq .effect
        ldx #EFFECT-1
.voice: lda sound_wished_tune
        cmp #SOUND_TUNES
        bcc .start
        jsr sound_stop
        jmp .next
.start: asl a
        adc sound_wished_tune
        stx sound_octaves
        adc sound_octaves
        asl a
        tay
        lda #hi(sound_tunes)
        adc #0
        sta sound_pointer+1
        lda #lo(sound_tunes)
        sta sound_pointer
        lda (sound_pointer),y
        sta voice_start_low,x
        pha
        iny
        lda (sound_pointer),y
        sta voice_start_high,x
        tay
        pla
        jsr .begin
.next:  dex
        bpl .voice
.effect: ldx #SOUND_NO_WISH
        lda sound_wished_effect
        stx sound_wished_tune
        stx sound_wished_effect
        cmp #SOUND_NO_WISH
        beq .done
        ldx #EFFECT
        cmp #SOUND_EFFECTS
        bcc .known
        jmp sound_stop
.known: asl a
        tay
        lda sound_effects,y
        pha
        lda sound_effects+1,y
        tay
        pla
.begin: sta voice_next_low,x
        tya
        sta voice_next_high,x
        lda #0
        sta voice_repeats,x
        lda #1
        sta voice_left,x
.done:  rts

