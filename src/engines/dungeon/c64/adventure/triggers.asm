        section triggers
mask            equ scratch+2

game_over:      db 0
awaiting:       db 0            ; what input the game is ready for, so that a build can play it
event:          db 0
event_x:        db 0
event_y:        db 0

; A = 1 once the game has reached an ending.
bs_ended:
        lda game_over
        ldx #0
        rts

; Fires the first trigger that can in the block ahead. A = 1 if there was one.
bs_use: jsr clear_text
        lda #BS_FORWARD
        jsr find_neighbour
        and #TRIGGER_BIT
        beq nothing_fired
        lda #ON_USE
        bne fire_in_cell

fire_here:
        ldy player_x
        ldx player_y
        lda #ON_ENTER
; The same for the event A in column Y and row X.
fire_in_cell:
        sta event
        sty event_x
        stx event_y
        ldx #$ff
.next:  inx
        cpx trigger_count
        bcs nothing_fired
        lda trigger_x,x
        and #COORDINATE
        cmp event_x
        bne .next
        lda trigger_y,x
        and #COORDINATE
        cmp event_y
        bne .next
        lda trigger_flags,x
        and event
        beq .next
        lda trigger_x,x
        bpl .any_side
        lda trigger_y,x
        rept 3
        rol a
        endm
        eor player_facing
        and #3
        bne .next
.any_side: jsr can_fire
        beq .next
        jsr run_chain
        jsr bs_update
        jmp return_true

nothing_fired:
        jmp return_false

; Clears Z if trigger X is available and the player has its key.
can_fire:
        lda trigger_flags,x
        and #AVAILABLE
        beq .done
        ldy trigger_key,x
        beq .no_key
        lda items,y
        rts
.no_key: tay
.done:  rts

; Fires trigger X and those after it. What it needs to go on waits on the stack, since an action may
; call the game, and the game may fire more.
run_chain:
        lda #LONGEST_CHAIN
.step:  pha
        lda level_number
        pha
        lda trigger_next,x
        pha
        jsr .act
        pla
        tax
        pla
        eor level_number
        ora game_over
        tay
        pla
        cpy #0
        bne .done
        cpx #NO_TRIGGER
        beq .done
        sta scratch
        jsr can_fire
        beq .done
        dec scratch
        lda scratch
        bne .step
.done:  rts

; Goes to the action with its three fields in X, Y and A, and its mask in `mask`.
.act:   stx event
        lda trigger_flags,x
        and #SINGLE_USE
        beq .lasting
        lda #AVAILABLE
        sta mask
        lda #0
        ldy #FIELD_FLAGS
        jsr change_trigger
        ldx event
.lasting: lda trigger_flags,x
        and #ACTION
        tay
        lda action_masks,y      ; of no meaning past the first six
        sta mask
        lda actions_high,y
        pha
        lda actions_low,y
        pha
        lda trigger_third,x
        pha
        ldy trigger_second,x
        lda trigger_first,x
        tax
        pla
        rts

change_block:
        jsr find_cell
        jmp change_bits

; Puts A into the bits `mask` of field Y of trigger X.
change_trigger:
        pha
        lda trigger_fields_low,y
        sta pointer
        lda trigger_fields_high,y
        sta pointer+1
        txa
        tay
        pla
change_bits:
        eor (pointer),y
        and mask
        eor (pointer),y
        jmp change_level_byte

go_through_door:
        stx player_x
        sty player_y
        pha
        tax
        lda #AVAILABLE
        sta mask
        ldy #FIELD_FLAGS
        jsr change_trigger
        pla
        tax
        lda #$ff
        sta mask
        lda #0
        ldy #FIELD_KEY
        jmp change_trigger

teleport:
        stx player_x
        sty player_y
        cmp #SAME_FACING
        beq .done
        sta player_facing
.done:  rts

set_item:
        tya
        sta items,x
        jmp draw_inventory

show_level_text:
        txa
        clc
        adc #lo(level_texts)
        tax
        tya
        adc #hi(level_texts)
        jmp show_text

play_sound:
        if HAS_SOUND
        txa
        jmp bs_sound
        endif
do_nothing:
        rts

change_level:
        sta event
        txa
        pha
        tya
        pha
        jsr finish_reading
        lda event
        jsr fetch_level
        pla
        tay
        and #COORDINATE
        sta player_y
        tya
        rept 3
        rol a
        endm
        and #3
        sta player_facing
        pla
        sta player_x
        rts

end_game:
        inc game_over
        rts

; Suits a C function and a routine in assembly alike: the first argument is in X and on cc65's stack,
; which is put back afterwards whether or not the callee has taken it.
call_game:
        if FUNCTIONS
        sta event
        lda C_STACK
        pha
        lda C_STACK+1
        pha
        lda functions_low,x
        sta .call+1
        lda functions_high,x
        sta .call+2
        lda C_STACK
        bne .same_page
        dec C_STACK+1
.same_page: dec C_STACK
        tya
        tax
        ldy #0
        sta (C_STACK),y
        lda event
.call:  jsr 0
        pla
        sta C_STACK+1
        pla
        sta C_STACK
        endif
        rts

;; In the order of the Action type.
        macro action_table
        db \1(change_block-1), \1(change_block-1), \1(change_block-1)
        db \1(change_trigger-1), \1(change_trigger-1), \1(change_trigger-1)
        db \1(bs_set_colours-1), \1(teleport-1), \1(go_through_door-1), \1(set_item-1)
        db \1(show_level_text-1), \1(play_sound-1), \1(change_level-1), \1(end_game-1)
        db \1(call_game-1), \1(do_nothing-1)
        endm
actions_low:
        action_table lo
actions_high:
        action_table hi

trigger_fields_low:
        rept 8
        db lo(trigger_x+TRIGGERS*\1)
        endm
trigger_fields_high:
        rept 8
        db hi(trigger_x+TRIGGERS*\1)
        endm

; A = 1 if the player holds item A.
bs_has: tax
        lda #0
        cpx #ITEMS
        bcs .unknown
        lda items,x
.unknown: ldx #0
        rts

bs_give:
        ldy #1
        bne bs_take.set
bs_take:
        ldy #0
.set:   tax
        cpx #ITEMS
        bcs .unknown
        jmp set_item
.unknown: rts

action_masks:
