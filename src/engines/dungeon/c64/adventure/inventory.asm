        section inventory
listed_item:    db 0
listed_place:   db 0

; Lists what the player holds, in two columns.
bs_show_inventory:
        jsr clear_text
        lda #0
        sta listed_item
.page:  lda #1
        sta listed_place
.next:  inc listed_item
        ldy listed_item
        cpy #ITEMS
        bcs .listed
        lda items,y
        beq .next
        lda labels_high,y
        beq .next
        ldx listed_place
        cpx #40*PANEL_LINES
        bcc .print
        jsr finish_reading
        dec listed_item
        jmp .page
.print: sta text_at+1
        lda labels_low,y
        sta text_at
        txa
        adc #20
        sta listed_place
        lda #1
        sta has_text
        jsr print
        jmp .next
.listed: lda has_text
        bne .done
        lda #MESSAGE_EMPTY_HANDED
        jmp show_message
.done:  rts

; Shows the pictures of what the player holds beside the viewport, on both pages. An icon is 3 rows
; of 24 bytes, and then its colours; the first is blank.
draw_inventory:
        if ICON_SLOTS
.slot           equ scratch
.item           equ scratch+1
.row            equ scratch+2
.cell           equ scratch+3
        lda #0
        sta .slot
        sta .item
.find:  inc .item
        ldx .item
        cpx #ITEMS
        bcs .blank
        lda items,x
        beq .find
        lda icons_high,x
        bne .draw
        beq .find
.blank: dec .item
        ldx #0
.draw:  lda icons_low,x
        sta other_pointer
        lda icons_high,x
        sta other_pointer+1
        ldy #72
        lda (other_pointer),y
        sta colour
        iny
        lda (other_pointer),y
        sta stale_rings
        ldx .slot
        lda slot_cells_low,x
        sta .cell
        lda slot_cells_high,x
        sta .cell+1
        lda #3
        sta .row
.cells: jsr .draw_row
        lda other_pointer
        clc
        adc #24
        sta other_pointer
        bcc .same_page
        inc other_pointer+1
.same_page: lda .cell
        clc
        adc #40
        sta .cell
        bcc .same_screen_page
        inc .cell+1
.same_screen_page: dec .row
        bne .cells
        inc .slot
        lda .slot
        cmp #ICON_SLOTS
        bcc .find
        rts

.draw_row:
        lda .cell
        sta pointer
        lda .cell+1
        ora #hi(COLOUR_RAM)     ; and SCREEN_0, beneath it
        sta pointer+1
        lda stale_rings
        jsr .fill
        dec PORT
        lda colour
        jsr .fill
        lda .cell+1
        ora #hi(SCREEN_1)
        sta pointer+1
        lda colour
        jsr .fill
        lda .cell+1
        rept 3
        asl pointer
        rol a
        endm
        ora #hi(BITMAP_0)
        jsr .copy
        lda pointer+1
        ora #hi(BITMAP_1)
        jsr .copy
        inc PORT
        rts
.fill:  ldy #2
.fill_cell: sta (pointer),y
        dey
        bpl .fill_cell
        rts
.copy:  sta pointer+1
        ldy #23
.copy_byte: lda (other_pointer),y
        sta (pointer),y
        dey
        bpl .copy_byte
        endif
        rts
