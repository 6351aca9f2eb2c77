        section levels
BAR_ROW         equ 7
BAR_COLOURS     equ COLOUR_RAM + VIEW_CELL + 40 * BAR_ROW

; Sets the machine up, prepares the first level and draws its start. Only the first call does so.
bs_init:
        lda #0
        beq .first
        rts
.first: inc bs_init+1
        jsr start_machine
        lda #1
        sta LOADING_MARK
        if ADVENTURE
        jsr start_adventure
        endif
        jsr show_bar            ; this clears both pages: face 0 is as tall as the viewport
        set_word unpack_from, first_level
        jsr unpack_level
        jsr finish_level
        jsr enter_at_start
        jsr bs_wait_frame
        lda #0
        sta LOADING_MARK
        rts

        if LEVELS > 1
; Goes to the start of level A, loading that unless it is the present one.
bs_level:
        cmp #LEVELS
        bcs .unknown
        jsr fetch_level
        jmp enter_at_start
.unknown: rts

fetch_level:
        cmp level_number
        bne .other
        rts
.other: sta level_number
.again: jsr show_bar
        jsr use_kernal
        jsr has_cartridge
        bne .from_disk
        ldx level_number
        inx
        txa
        jsr CARTRIDGE_READER    ; whose textures come scaled
        jsr start_display
        jmp finish_level
.from_disk:
        ldx level_number
        lda level_starts_low,x
        sta file_start
        lda level_starts_high,x
        sta file_start+1
        lda level_seeds_low,x
        sta file_check
        lda level_seeds_high,x
        sta file_check+1
        lda level_letters,x
        sta .name_end-1
        set_word file_end, strips+STRIPS_SIZE
        lda #.name_end-.name
        ldx #lo(.name)
        ldy #hi(.name)
        jsr load_file
        php
        jsr start_display
        plp
        bcs .failed
        lda file_start
        sta unpack_from
        lda file_start+1
        sta unpack_from+1
        jsr unpack_level
        jmp finish_level
.failed: jsr light_panel
        lda #MESSAGE_DISK_ERROR
        jsr show_message
        jsr await_fire
        jmp .again
.name:  db "+LEVEL-A"
.name_end:
        else
fetch_level:
        rts
        endif

        if LEVELS > 1 || SAVES
; Lights the bar as the file comes in. It ends where the strips do, and so does the bar.
on_progress:
        lda file_end+1
        sec
        sbc LOAD_POINTER+1
        rept BAR_SHIFT
        lsr a
        endm
        eor #15
        tax
        lda #15
        cpx #16
        bcs .done
.cell:  sta BAR_COLOURS,x
        dex
        bpl .cell
.done:  rts
        endif

enter_at_start:
        ldx level_start
        ldy level_start+1
        lda level_start+2
        jmp bs_place

; Shows page 0 with an empty viewport, but for a dark bar.
show_bar:
        if ADVENTURE
        jsr hide_panel
        endif
.page:  jsr draw_nothing
        lda drawn_page
        bne .page
        jsr bs_wait_frame
        lda #11
        jsr fill_shared_colour
        dec PORT
        ldx #127
.byte:  txa
        and #7
        tay
        lda .pattern,y
        sta VIEW_0+320*BAR_ROW,x
        dex
        bpl .byte
        inc PORT
        jmp forget_faces
.pattern: db 0, 0, 0, 0, %11111100, %11111100, %11111100, %11111100

; The level's blocks go to their place, and its texels to the start of the strips.
unpack_level:
        set_word unpack_to, level_data
        jsr unpack
        set_word unpack_to, strips
        jsr unpack
        jmp scale_textures

finish_level:
        if SEE_THROUGH
        jsr make_see_through_masks
        endif
        if ADVENTURE
        jsr replay_journal
        endif
        if THINGS
        jsr colour_things
        endif
        if HAS_TUNES
        lda level_tune
        jsr bs_tune
        endif
; Takes the bar away before the colours that it borrowed come back.
leave_bar:
        if ADVENTURE
        jsr show_panel
        endif
        jsr draw_nothing
        jsr bs_wait_frame
        lda shared_colour
fill_shared_colour:
        ldx #15
.column:
        rept 16
        sta COLOUR_RAM+VIEW_CELL+40*\1,x
        endm
        dex
        bpl .column
        rts
