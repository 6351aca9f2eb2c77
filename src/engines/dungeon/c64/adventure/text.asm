        section text
STATUS          equ PANEL
TEXT            equ PANEL + 40
TEXT_COLOURS    equ COLOUR_RAM + 40 * PANEL_ROW + 40
MORE_MARK       equ TEXT + 40 * PANEL_LINES - 1

has_text:       db 0            ; the panel holds a page that has not been dismissed
text_at:        dw 0

; Shows the project's text A. Each page but the last waits for fire.
bs_text:
        cmp #TEXTS
        bcs clear_text
        adc #MESSAGES
show_message:
        tay
        ldx messages_low,y
        lda messages_high,y
; The same for the text at X (low) and A.
show_text:
        stx text_at
        sta text_at+1
.page:  jsr finish_reading
        inc has_text
        ldx #1
.line:  stx scratch
        jsr print
        cmp #TEXT_NEW_PAGE
        beq .page
        bcs .done
        lda scratch
        adc #40
        tax
        bcc .line
.done:  rts

; Prints from text_at to place X of the text rows, as far as a line ends. A = the code that ends it.
print:  lda text_at
        sta pointer
        lda text_at+1
        sta pointer+1
        ldy #0
        dec PORT                ; the screen lies under the colour RAM
.letter: lda (pointer),y
        iny
        cmp #TEXT_NEW_LINE
        bcs .ended
        sta TEXT,x
        inx
        bcc .letter
.ended: inc PORT
        pha
        tya
        clc
        adc text_at
        sta text_at
        bcc .same_page
        inc text_at+1
.same_page: pla
        rts

clear_text:
        lda has_text
        beq .done
        lda #0
        sta has_text
        ldx #40
        dec PORT
.column:
        rept PANEL_LINES
        sta TEXT+40*\1-1,x
        endm
        dex
        bne .column
        inc PORT
.done:  rts

; If a page is showing, brings the view up to date behind it and waits until it is dismissed.
finish_reading:
        lda has_text
        beq clear_text
        jsr bs_update
await_fire:
        jsr await_answer
        bne await_fire
        jmp clear_text

; Waits for a press and its release. Z is set if that was fire, the space bar or RETURN.
await_answer:
        dec PORT
        lda #MORE_GLYPH
        sta MORE_MARK
        inc PORT
.held:  jsr .poll
        bne .held
        lda #AWAITING_FIRE
        sta awaiting
.idle:  jsr .poll
        beq .idle
        pha
        lda #0
        sta awaiting
.pressed: jsr .poll
        bne .pressed
        pla
        cmp #BS_FIRE
        rts
.poll:  jsr bs_wait_frame
        jsr read_controls
        bne .done
        lda held_key
        beq .done
        lda #NO_STICK
.done:  rts

; In the one mode that the KERNAL leaves time for, the panel's rows are black only without colours.
hide_panel:
        inc has_text
        jsr clear_text
        ldx #39
        dec PORT
.status: sta STATUS,x
        dex
        bpl .status
        inc PORT
        tay
        beq colour_panel

; The level's title is its first text.
show_panel:
        ldx #0
        dec PORT
.letter: lda level_texts,x
        cmp #TEXT_END
        beq .titled
        sta STATUS+1,x
        inx
        bne .letter
.titled: inc PORT
light_panel:
        lda #15
        ldy #12
; Gives the text the colour A, and the status line Y.
colour_panel:
        ldx #39
.column:
        rept PANEL_LINES
        sta TEXT_COLOURS+40*\1,x
        endm
        pha
        tya
        sta TEXT_COLOURS-40,x
        pla
        dex
        bpl .column
        rts

        if COMPASS
; Needs all RAM visible.
draw_compass:
        lda player_facing
        rept 3
        asl a
        endm
        tax
        rept COMPASS_WIDTH
        lda compass_points+\1,x
        sta STATUS+39-COMPASS_WIDTH+\1
        endm
        rts
        endif
