;; Runs from the stack's page: moves the packed game up out of the way, unpacks it and starts it.
        section boot, system
boot:   lda #SCREEN_OFF
        sta VIC_CONTROL
        set_port ALL_RAM
        set_word NMI_VECTOR, .ignore
        ldx #PACKED_PAGES
        ldy #0
.page:  dec .from+2
        dec .to+2
.from:  lda PACKED+256*PACKED_PAGES,y
.to:    sta $ff00,y
        iny
        bne .from
        dex
        bne .page
        set_word unpack_from, $ff00-256*PACKED_PAGES
        set_word unpack_to, BASIC_START
        jsr unpack
        jmp BASIC_START+12
.ignore: rti
