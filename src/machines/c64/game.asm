;; The game layer. The keyboard's matrix follows this file.
        section game_layer, system
frame_count:    dw 0
buttons:        db 0
held_key:       db 0
typed_key:      db 0

; Calls follow cc65's __fastcall__: a byte comes in A, a word in A (low) and X, and results go back
; in A and X. Any call may spoil A, X and Y.

bs_wait_frame:
        lda frame_count
.wait:  cmp frame_count
        beq .wait
        rts

bs_frames:
        lda frame_count
        ldx frame_count+1
        cmp frame_count
        bne bs_frames           ; the interrupt came between the two bytes
        rts

; A = joystick 2, with the space bar as BS_FIRE2.
bs_buttons:
        lda buttons
        ldx #0
        rts

bs_key: ldx #0
        lda typed_key
        beq .none
        stx typed_key
.none:  rts

; A = a random byte: a 16-bit xorshift with shifts of 7, 9 and 8, which visits every value but 0.
bs_random:
        lda .state+1
        lsr a
        lda .state
        ror a
        eor .state+1
        sta .state+1
        ror a
        eor .state
        sta .state
        eor .state+1
        sta .state+1
        ldx #0
        rts
.state: dw $ace1

; Restarts the sequence from A and X.
bs_seed:
        sta bs_random.state
        stx bs_random.state+1
        ora bs_random.state+1
        bne .done
        set_word bs_random.state, $ace1 ; a state of 0 would stay 0
.done:  rts

scan_input:
        ldx #$ff
        stx KEY_ROWS
        lda KEY_ROWS
        eor #$ff
        and #%11111
        sta buttons
        cpx KEY_COLUMNS
        bne .none               ; joystick 1 is moving, and would read as keys
        lda #0
        sta KEY_ROWS
        cpx KEY_COLUMNS
        beq .none
        lda #%11111110
        sta .row+1
.row:   lda #0
        sta KEY_ROWS
        lda KEY_COLUMNS
        ldy #8
.column: inx
        lsr a
        bcs .next
        pha
        lda key_codes,x
        bne .found
        pla
.next:  dey
        bne .column
        sec
        rol .row+1
        bcs .row
        bcc .none
.found: tax
        pla
        lda #%11111101
        sta KEY_ROWS
        lda KEY_COLUMNS
        bpl .shifted
        lda #%10111111
        sta KEY_ROWS
        lda KEY_COLUMNS
        and #%10000
        bne .known
.shifted: cpx #KEY_DOWN
        bne .not_up
        ldx #KEY_UP
.not_up: cpx #KEY_RIGHT
        bne .known
        ldx #KEY_LEFT
        bne .known
.none:  ldx #0
.known: lda #$ff
        sta KEY_ROWS
        cpx #' '
        bne .no_space
        lda #%100000
        ora buttons
        sta buttons
.no_space: cpx held_key
        beq .done
        stx held_key
        txa
        beq .done
        sta typed_key
.done:  rts

key_codes:
