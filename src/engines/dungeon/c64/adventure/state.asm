;; What the player has changed. A level's journal has an entry for each of its bytes that has
;; changed: the address, and the new value XORed with the first. So one pass makes the changes in a
;; level that has just been loaded, and another takes them back.
        section game_state, blank
game_state:
saved_pose:     ds 4            ; as player_x to level_number are, when a game is saved
items:          ds ITEMS
game_memory:    ds GAME_MEMORY
journals:       ds JOURNAL_BYTES
seen_cells:     ds SEEN_BYTES
                ds 2            ; the check word of a saved game
STATE_SIZE      equ 4 + ITEMS + GAME_MEMORY + JOURNAL_BYTES + SEEN_BYTES + 2

        section journal
; Stores A at (pointer),y in the level, and notes that in the journal if there is room.
change_level_byte:
        tax
        eor (pointer),y
        beq .done
        sta scratch
        txa
        sta (pointer),y
        tya
        clc
        adc pointer
        sta pointer
        bcc .addressed
        inc pointer+1
.addressed: jsr first_entry
.entry: bcs .done
        beq .unused
        cmp pointer+1
        bne .other
        dey
        lda (other_pointer),y
        cmp pointer
        beq .found
.other: jsr next_entry
        jmp .entry
.unused: lda pointer+1
        sta (other_pointer),y
        dey
        lda pointer
        sta (other_pointer),y
.found: ldy #2
        lda (other_pointer),y
        eor scratch
        sta (other_pointer),y
.done:  rts

replay_journal:
        jsr first_entry
.entry: bcs .done
        beq .done
        sta pointer+1
        dey
        lda (other_pointer),y
        sta pointer
        ldy #2
        lda (other_pointer),y
        ldy #0
        eor (pointer),y
        sta (pointer),y
        jsr next_entry
        jmp .entry
.done:  rts

; These point other_pointer at an entry of the level's journal, and set carry if it has no more.
; Otherwise Y = 1 and A = the high byte of the entry's address, which is 0 if it is unused.
first_entry:
        ldx level_number
        lda journals_low,x
        ldy journals_high,x
        bne next_entry.check
next_entry:
        lda other_pointer
        ldy other_pointer+1
        clc
        adc #3
        bcc .check
        iny
.check: sta other_pointer
        sty other_pointer+1
        cmp journals_low+1,x
        tya
        sbc journals_high+1,x
        ldy #1
        lda (other_pointer),y
        rts

; Starts the game again.
bs_restart:
        jsr replay_journal
        jsr clear_state
        lda #0
        jsr fetch_level
        jsr hide_panel
        jsr show_panel
        jsr draw_inventory
        jmp enter_at_start

clear_state:
        lda #0
        sta game_over
        set_word pointer, game_state
        ldx #hi(STATE_SIZE-1)
        ldy #0
.byte:  lda #0
        sta (pointer),y
        jsr state_step
        bne .byte
        rts

; Steps Y, X and both pointers through STATE_SIZE bytes, and sets Z after the last.
state_step:
        cpy #lo(STATE_SIZE-1)
        bne .more
        txa
        beq .done
.more:  iny
        bne .done
        inc pointer+1
        dex
        inc other_pointer+1
        lda #1
.done:  rts

        if GAME_MEMORY
; A and X = the address of the game's own bytes in a saved game.
bs_memory:
        lda #lo(game_memory)
        ldx #hi(game_memory)
        rts
        endif

; Unpacks what comes with the program, ahead of the first level.
start_adventure:
        jsr clear_state
        dec PORT
        set_word unpack_from, packed_font
        set_word unpack_to, CHARSET
        jsr unpack
        if FRAME
        rept 2
        set_word unpack_from, packed_frame
        set_word unpack_to, BITMAP_\1
        jsr unpack
        set_word unpack_to, SCREEN_\1
        jsr unpack
        endm
        endif
        if THINGS
        ldx #SPRITES-1
.sprite: txa
        clc
        adc #(SPRITE_DATA & $3fff) / 64
        sta SCREEN_0+$3f8,x
        ora #(BITMAP_1 - BITMAP_0) / 64
        sta SCREEN_1+$3f8,x
        dex
        bpl .sprite
        endif
        inc PORT
        if FRAME
        set_word unpack_to, COLOUR_RAM
        jsr unpack
        endif
        jmp draw_inventory

        if FRAME && SEE_THROUGH
; Mends the frame where look_through has worked, from the other page.
mend_frame:
FAR_TOP equ 320 * (8 - FAR_RINGS) + SPARE_COLUMN
        ldx #7
        bit drawn_page
        bvs .page_1
.page_0:
        rept 2 * FAR_RINGS
        lda VIEW_1+FAR_TOP+320*\1,x
        sta VIEW_0+FAR_TOP+320*\1,x
        endm
        dex
        bpl .page_0
        rts
.page_1:
        rept 2 * FAR_RINGS
        lda VIEW_0+FAR_TOP+320*\1,x
        sta VIEW_1+FAR_TOP+320*\1,x
        endm
        dex
        bpl .page_1
        rts
        endif
