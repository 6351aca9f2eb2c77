        section dungeon_calls
; Calls take a cell in X and Y and any other argument in A, and return in A with X = 0. They may
; spoil A, X and Y. Those with an underscore are for cc65.

; Steps one cell the way that A says, and draws. A = 1, or 0 if a solid block is in the way.
bs_walk:
        jsr find_neighbour
        if ADVENTURE
        sta stepped_block
        endif
        and #BS_SOLID
        bne stepped_blocked
        if THINGS
        lda stepped_block
        and #TRIGGER_BIT
        beq .clear
        lda #THING_SOLID
        jsr find_thing
        bcc stepped_blocked
        ldy scratch+1
        ldx scratch+2
.clear:
        endif
        stx player_y
        sty player_x
        if STEP_SOUND != NO_SOUND
        lda #STEP_SOUND
        jsr bs_sound
        endif
        jsr bs_update
        if ADVENTURE
        jsr clear_text
        lda stepped_block
        and #TRIGGER_BIT
        beq return_true
        jsr fire_here
        endif
        jmp return_true
stepped_blocked:
        if BUMP_SOUND != NO_SOUND
        lda #BUMP_SOUND
        jsr bs_sound
        endif
        jmp return_false

return_true:
        lda #1
        ldx #0
        rts

; Turns A quarters to the right, and draws.
bs_turn:
        clc
        adc player_facing
        and #3
        sta player_facing
        if ADVENTURE
        jsr bs_update
        jmp clear_text
        else
        jmp bs_update

bs_use:
        endif
return_false:
        lda #0
        tax
        rts

; A = the block next to the player the way that A says; its column in Y, and its row in X.
find_neighbour:
        clc
        adc player_facing
        and #3
        tay
        lda player_y
        clc
        adc .steps,y
        tax
        lda player_x
        adc .steps+1,y
        tay
        lda row_low,x
        sta pointer
        lda row_high,x
        sta pointer+1
        lda row_of,x
        tax
        lda column_of,y
        tay
        lda (pointer),y
        rts
.steps: db REACH-1, REACH, REACH+1, REACH, REACH-1

; Puts the player at a cell, facing A, and draws. A cell outside the map is ignored.
_bs_place:
        jsr pop_cell
bs_place:
        jsr find_cell
        bcs .outside
        sty player_x
        stx player_y
        and #3
        sta player_facing
        jmp bs_update
.outside: rts

bs_x:   lda player_x
        ldx #0
        rts

bs_y:   lda player_y
        ldx #0
        rts

bs_facing:
        lda player_facing
        ldx #0
        rts

; A = the block at a cell; outside the map, that of its edge.
_bs_block:
        pha
        jsr pop_byte
        tax
        pla
        tay
bs_block:
        lda edge_block
        jsr find_cell
        bcs .outside
        lda (pointer),y
.outside: and #BS_VISIBLE+BS_SOLID+BS_TEXTURE
        ldx #0
        rts

; Makes A the block at a cell. It shows when the view is next drawn.
_bs_set_block:
        jsr pop_cell
bs_set_block:
        jsr find_cell
        bcs .outside
        and #BS_VISIBLE+BS_SOLID+TEXTURES-1
        sta scratch
        and #BS_TEXTURE
        tax
        lda (pointer),y
        and #TRIGGER_BIT
        ora scratch
        ora texture_flags,x
        jmp change_level_byte
.outside: rts

; Gives texture X the colours Y and A. They show when the view is next drawn.
_bs_set_colours:
        jsr pop_cell
bs_set_colours:
        and #15
        sta scratch
        tya
        rept 4
        asl a
        endm
        ora scratch
        pha
        txa
        and #BS_TEXTURE
        tay
        set_word pointer, texture_colours
        pla
        if ADVENTURE
        jmp change_level_byte
        else
change_level_byte:
        sta (pointer),y
        rts
        endif

; Sets carry if the cell in X and Y is outside the map. Otherwise (pointer),y is its block, and X its
; row. Keeps A.
find_cell:
        cpx level_width
        bcs .done
        cpy level_height
        bcs .done
        pha
        lda row_low+REACH,y
        sta pointer
        lda row_high+REACH,y
        sta pointer+1
        sty scratch
        txa
        tay
        ldx scratch
        pla
.done:  rts

; X and Y = the two bytes on cc65's stack. Keeps A.
pop_cell:
        pha
        jsr pop_byte
        pha
        jsr pop_byte
        tax
        pla
        tay
        pla
        rts

pop_byte:
        ldy #0
        lda (C_STACK),y
        inc_word C_STACK
        rts
