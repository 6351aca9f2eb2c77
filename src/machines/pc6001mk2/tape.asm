;; BASIC pokes this in. It reads the block that follows the BASIC program on the tape into the RAM
;; under the ROM, and resets the machine if a byte or the sum is wrong.

        section tape, at TAPE_READER
read_tape:
        set_port WRITE_BANKS,$55
        call ROM_TAPE_OPEN
.lead:  call ROM_TAPE_BYTE
        cp TAPE_MARKER
        jr nz,.lead
        ld hl,LOADER
        ld de,PAYLOAD_SIZE+1            ; the last byte makes the sum 0
        ld c,0
.byte:  push bc
        push de
        push hl
        call ROM_TAPE_BYTE
        pop hl
        pop de
        pop bc
        jp nz,0
        ld (hl),a
        inc hl
        add a,c
        ld c,a
        dec de
        ld a,d
        or e
        jr nz,.byte
        or c
        jp nz,0
        call ROM_TAPE_CLOSE
        di
        set_port PPI_CONTROL,$02        ; without the picture, the CPU has all the time
        set_port READ_BANKS_LOW,$dd
        jp LOADER
