        section kernal, system
; Stops the display's interrupt, which the KERNAL would delay, and sprites, which would hang it. The
; whole screen is then page 0's bitmap, so that page must be showing. start_display undoes this.
use_kernal:
        jsr bs_wait_frame
        sei
        lda #0
        sta VIC_ENABLED
        sta SPRITES_ON
        lda #1
        sta VIC_PENDING
        if HAS_SOUND
        jsr sound_hush
        endif
        set_word KERNAL_NMI, ignore_restore
        set_port WITH_KERNAL
        rts

; Returns with Z set if the game came from a cartridge.
has_cartridge:
        lda CARTRIDGE_READER
        cmp #$4c                ; its first instruction, and then its mark
        bne .done
        lda CARTRIDGE_READER+3
        cmp #$bc
.done:  rts
