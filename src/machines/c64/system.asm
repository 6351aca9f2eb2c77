;; Start-up and the raster interrupt. With HAS_FLIP_HOOK an engine provides on_flip, which the
;; interrupt calls in the border when the other page comes to be shown.
        section start, system, at BASIC_START
        basic_line
        ldx #$ff
        txs
        jsr start_machine
        jsr bs_main
halt:   jmp halt

        section system_variables, system, blank, region ZERO_PAGE
shown_page:     ds 1            ; 0 or PAGE_1
wanted_page:    ds 1            ; becomes shown_page when the beam has left the picture

        section display, system
SPLIT_LINE      equ 52 + 8 * PICTURE_ROWS
BOTTOM_LINE     equ 251

; Takes the machine over from the ROMs, with a black screen. Only the first call does anything.
start_machine:
        lda #0
        beq .first
        rts
.first: inc start_machine+1
        sei
        set_port WITH_IO
        lda #$7f
        sta CIA1_INTERRUPTS
        sta CIA2_INTERRUPTS
        lda CIA1_INTERRUPTS
        lda CIA2_INTERRUPTS
        set_word IRQ_VECTOR, interrupt
        set_word NMI_VECTOR, ignore_restore
        lda #0
        sta BORDER
        sta BACKGROUND
        sta SPRITES_ON
        ldx #VARIABLES_END-VARIABLES_START
.zero:  sta VARIABLES_START-1,x
        dex
        bne .zero
.clear: dec PORT                ; the screens lie under the colour RAM and the CIAs
        rept 4
        sta SCREEN_0+256*\1,x
        sta SCREEN_1+256*\1,x
        endm
        inc PORT
        rept 4
        sta COLOUR_RAM+256*\1,x
        endm
        inx
        bne .clear
        sta LOADING_MARK
        lda VIC_BANK
        and #%11111100
        sta VIC_BANK
        if HAS_SOUND
        jsr sound_start
        endif

start_display:
        set_port WITH_IO
        jsr show_picture
        lda #1
        sta VIC_PENDING
        sta VIC_ENABLED
        cli
        rts

show_picture:
        lda #PAGE_0_MEMORY
        bit shown_page
        bvc .chosen
        lda #PAGE_1_MEMORY
.chosen: sta VIC_MEMORY
        lda #MULTICOLOUR
        sta VIC_CONTROL2
        lda #BITMAP_MODE
        sta VIC_CONTROL
        lda #SPLIT_LINE
        sta VIC_RASTER
        rts

; Comes twice a frame. The first changes mode inside a row that is black in both, so it needs no
; exact timing.
interrupt:
        pha
        lda PORT
        pha
        set_port WITH_IO
        sta VIC_PENDING         ; bit 0 is set
        lda VIC_CONTROL
        and #BITMAP_MODE-TEXT_MODE
        beq .bottom
        lda #TEXT_MODE
        sta VIC_CONTROL
        lda #HIRES
        sta VIC_CONTROL2
        lda #PANEL_MEMORY
        sta VIC_MEMORY
        lda #BOTTOM_LINE
        sta VIC_RASTER
        bne .leave
.bottom: txa
        pha
        tya
        pha
        cld
        jsr flip_pages
        inc_word frame_count
        jsr scan_input
        if HAS_SOUND
        jsr bs_sound_tick
        endif
        pla
        tay
        pla
        tax
.leave: pla
        sta PORT
        pla
ignore_restore:
        rti

flip_pages:
        lda wanted_page
        cmp shown_page
        beq .same
        sta shown_page
        if HAS_FLIP_HOOK
        jsr on_flip
        endif
.same:  jmp show_picture
