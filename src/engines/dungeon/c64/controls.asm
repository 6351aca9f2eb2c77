        if ADVENTURE
        section controls
        else
        section controls, system
        endif
REPEAT_DELAY    equ 14
REPEAT_RATE     equ 7
CONTROL_SIZE    equ 6
NO_STICK        equ $40         ; and up: codes for what only a key does

;; control KEY, OTHER_KEY, JOYSTICK, CALL, ARGUMENT
        macro control
        db \1, \2, \3
        dw \4-1
        db \5
        endm

; Plays the game from the joystick and the keys, for ever. Fire by itself acts when it is let go,
; because it also changes what the directions do.
bs_play:
        jsr bs_init
        if ADVENTURE
        jsr fire_here
        endif
.idle:  lda #0
        sta .last
        if ADVENTURE
        lda #AWAITING_MOVE
        sta awaiting
        endif
.frame:
        if ADVENTURE
        lda game_over
        beq .playing
        lda #MESSAGE_THE_END
        jsr show_message
        jsr finish_reading
        jsr bs_restart
        jmp bs_play
.playing:
        endif
        jsr bs_wait_frame
        jsr read_controls
        bne .held
        lda .last
        cmp #BS_FIRE
        bne .idle
        lda .acted
        bne .idle
        ldx #0
        jsr .run
        jmp .idle

.held:  ldx .last
        bne .not_new
        stx .acted
.not_new: cmp .last
        sta .last
        bne .pressed
        if ADVENTURE
        ldx has_text            ; a held stick must not walk on before the text is read
        bne .frame
        endif
        dec .wait
        bne .frame
        ldx #REPEAT_RATE
        ldy #controls.repeating_end-controls
        bne .act
.pressed: ldx #REPEAT_DELAY
        ldy #controls.end-controls
.act:   stx .wait
.match: cmp controls+2-CONTROL_SIZE,y
        beq .found
        rept CONTROL_SIZE
        dey
        endm
        cpy #CONTROL_SIZE
        bne .match
        beq .frame
.found: sta .acted
        tya
        tax
        axs #CONTROL_SIZE
        jsr .run
        jmp .frame

.run:
        if ADVENTURE
        lda #0
        sta awaiting
        endif
        lda controls+4,x
        pha
        lda controls+3,x
        pha
        lda controls+5,x
        rts
.last:  db 0
.acted: db 0
.wait:  db 0

; A = the joystick, or what a held key stands for.
read_controls:
        ldx #controls.end-controls-CONTROL_SIZE
.key:   lda held_key
        beq .by_stick
        cmp controls,x
        beq .by_key
        cmp controls+1,x
        beq .by_key
        txa
        axs #CONTROL_SIZE
        bcs .key
.by_stick: lda buttons
        and #%11111
        rts
.by_key: lda controls+2,x
        rts

controls:
        control ' ', 13, BS_FIRE, bs_use, 0
        control 'W', KEY_UP, BS_UP, bs_walk, BS_FORWARD
        control 'S', KEY_DOWN, BS_DOWN, bs_walk, BS_BACK
        control 'A', KEY_LEFT, BS_LEFT, bs_turn, BS_TURN_LEFT
        control 'D', KEY_RIGHT, BS_RIGHT, bs_turn, BS_TURN_RIGHT
        control 'Q', 0, BS_FIRE+BS_LEFT, bs_walk, BS_STEP_LEFT
        control 'E', 0, BS_FIRE+BS_RIGHT, bs_walk, BS_STEP_RIGHT
.repeating_end:
        if ADVENTURE
        control 'I', 0, BS_FIRE+BS_UP, bs_show_inventory, 0
        endif
        if AUTOMAP
        control 'M', 0, BS_FIRE+BS_DOWN, toggle_map, 0
        endif
        if SAVES
        control 'K', 0, NO_STICK, offer_save, 0
        control 'L', 0, NO_STICK+1, offer_load, 0
        endif
.end:
