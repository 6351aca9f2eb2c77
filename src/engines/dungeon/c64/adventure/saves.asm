;; A save goes to a second name, is read back, and only then takes the first. So the disk holds a
;; whole game at every moment, and loading tries both names.
        section loaded_state, blank
loaded_state:   ds STATE_SIZE

        section saves
FIRST_ERROR     equ $20         ; the drive's answers, in decimal digits
NOT_FOUND       equ $62
EXISTS          equ $63

;; name_call ROUTINE, TEXT
        macro name_call
        lda #\2_end-\2
        ldx #lo(\2)
        ldy #hi(\2)
        jsr \1
        endm

offer_save:
        lda #MESSAGE_SAVE
        jsr ask
        bne declined
        jsr bs_save
        eor #1
        clc
        adc #MESSAGE_SAVED      ; and then MESSAGE_SAVE_FAILED
        jmp show_message

offer_load:
        lda #MESSAGE_LOAD
        jsr ask
        bne declined
        jsr bs_load
        eor #1
        clc
        adc #MESSAGE_LOADED
        jmp show_message

ask:    pha
        jsr clear_text
        pla
        jsr show_message
        jmp await_answer

declined:
        jmp clear_text

; Saves the game on the disk. A = 1, or 0 if that failed; the earlier save is then still whole.
bs_save:
        ldx #3
.pose:  lda player_x,x
        sta saved_pose,x
        dex
        bpl .pose
        jsr show_bar
        jsr use_kernal
        jsr write_state
back_to_game:
        php
        jsr start_display
        jsr leave_bar
        jsr bs_update
        plp
        bcs .failed
        jmp return_true
.failed: jmp return_false

; Sets carry on failure.
write_state:
        name_call disk_command, rename_command ; a save that was cut short may be the only one
        cmp #NOT_FOUND
        beq .settled
        cmp #EXISTS
        beq .settled
        cmp #FIRST_ERROR
        bcs .done
.settled:
        name_call disk_command, scratch_new
        bcs .done
        set_word file_start, game_state
        set_word file_end, game_state+STATE_SIZE
        set_word file_check, STATE_SEED
        jsr check_file
        sta game_state+STATE_SIZE-2
        stx game_state+STATE_SIZE-1
        name_call SETNAM, new_name
        lda #0
        tay
        jsr choose_drive
        set_word file_pointer, game_state
        lda #file_pointer
        ldx file_end
        ldy file_end+1
        jsr SAVE
        bcs .done
        lda #0
        jsr disk_command
        bcs .done
        name_call read_state, new_name
        bcs .done
        name_call disk_command, scratch_old
        bcs .done
        name_call disk_command, rename_command
.done:  rts

; Loads the saved game. A = 1, or 0 if there is none that is whole; the game then goes on as it was.
bs_load:
        jsr show_bar
        jsr use_kernal
        name_call read_state, old_name
        bcc .whole
        name_call read_state, new_name
        bcc .whole
        jmp back_to_game
.whole: jsr start_display
        jsr replay_journal
        set_word pointer, game_state
        set_word other_pointer, loaded_state
        ldx #hi(STATE_SIZE-1)
        ldy #0
        sty game_over
.byte:  lda (other_pointer),y
        sta (pointer),y
        jsr state_step
        bne .byte
        jsr replay_journal
        lda saved_pose+3
        jsr fetch_level
        ldx #2
.pose:  lda saved_pose,x
        sta player_x,x
        dex
        bpl .pose
        jsr draw_inventory
        jsr leave_bar
        jsr bs_update
        jmp return_true

read_state:
        pha
        set_word file_start, loaded_state
        set_word file_end, loaded_state+STATE_SIZE
        set_word file_check, STATE_SEED
        pla
        jmp load_file

; Sends the command of A letters at X and Y, if any. A = the drive's answer; carry is set if that is
; an error, or if there is no drive.
disk_command:
        jsr SETNAM
        lda #15
        tay
        jsr choose_drive
        lda #$99
        sta scratch
        jsr OPEN
        bcs .close
        ldx #15
        jsr CHKIN
        bcs .close
        jsr CHRIN
        rept 4
        asl a
        endm
        sta scratch
        jsr CHRIN
        and #15
        ora scratch
        sta scratch
.rest:  jsr CHRIN
        jsr READST
        beq .rest
.close: jsr CLRCHN
        lda #15
        jsr CLOSE
        lda scratch
        cmp #FIRST_ERROR
        rts

scratch_old:    db "S"
old_name:       db "0:+SAVE"
old_name_end:
scratch_old_end:
scratch_new:    db "S"
new_name:       db "0:+SAVING"
new_name_end:
scratch_new_end:
rename_command: db "R0:+SAVE=0:+SAVING"
rename_command_end:
