        section cartridge, at $4000
        db "AB"
        dw boot
boot:   di
        set_port PPI_CONTROL,$02        ; without the picture, the CPU has all the time
        set_port WRITE_BANKS,$55
        ld hl,payload
        ld de,LOADER
        ld bc,PAYLOAD_SIZE
        ldir
        set_port READ_BANKS_LOW,$7d     ; RAM in place of BASIC
        jp LOADER
payload:
