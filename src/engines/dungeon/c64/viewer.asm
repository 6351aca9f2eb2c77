        section viewer, system
REPEAT_DELAY    equ 14
REPEAT_RATE     equ 7

; Walks with joystick 2, where fire turns left and right into sidesteps and by itself uses what is
; ahead; or with W, A, S, D or the cursor keys, Q and E, and the space bar or RETURN.
bs_main:
        jsr bs_init
.idle:  lda #0
        sta .last
.frame: jsr bs_wait_frame
        jsr .read_controls
        bne .held
        lda .last
        cmp #BS_FIRE
        bne .idle
        lda .moved              ; fire was let go, and had no part in a sidestep
        bne .idle
        jsr bs_use
        jmp .idle

.held:  ldx .last
        bne .not_new
        stx .moved
.not_new: cmp .last
        sta .last
        bne .pressed
        dec .wait
        bne .frame
        ldx #REPEAT_RATE
        bne .act
.pressed: ldx #REPEAT_DELAY
.act:   stx .wait
        ldx #.actions-.stick-2 ; fire alone acts when it is let go
.match: cmp .stick,x
        beq .found
        dex
        bpl .match
        bmi .frame
.found: sta .moved
        lda .actions,x
        cpx #2
        bcc .turn
        jsr bs_walk
        jmp .frame
.turn:  jsr bs_turn
        jmp .frame

; A = the joystick, or what a held key stands for.
.read_controls:
        ldx #.cursors-.keys-1
        lda held_key
        beq .by_stick
.key:   cmp .keys,x
        beq .by_key
        cmp .cursors,x
        beq .by_key
        dex
        bpl .key
.by_stick: lda buttons
        and #%11111
        rts
.by_key: lda .stick,x
        rts

.keys:  db "ADWSQE "
.cursors: db KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, 0, 0, 13
.stick: db BS_LEFT, BS_RIGHT, BS_UP, BS_DOWN, BS_FIRE+BS_LEFT, BS_FIRE+BS_RIGHT
        db BS_FIRE
.actions: db BS_TURN_LEFT, BS_TURN_RIGHT, BS_FORWARD, BS_BACK, BS_STEP_LEFT, BS_STEP_RIGHT
.last:  db 0
.moved: db 0
.wait:  db 0
