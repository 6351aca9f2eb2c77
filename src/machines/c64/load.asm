;; Loading through the KERNAL, for the disk's first file and for the game alike. on_progress is
;; called before each byte, with the I/O chips visible.
        section file_variables, system, blank, region ZERO_PAGE
file_pointer:   ds 2

        section loading, system
file_start:     dw 0
file_end:       dw 0            ; the address after its check word
file_check:     dw 0            ; a seed, which check_file turns into the sum

; Loads the file whose name has A letters at X (low) and Y. Returns with carry set if it is missing,
; of the wrong length or damaged.
load_file:
        jsr SETNAM
        lda #0
        tay
        jsr choose_drive
        lda KERNAL_STOP
        pha
        lda KERNAL_STOP+1
        pha
        set_word KERNAL_STOP, watch_load
        lda #0
        ldx file_start
        ldy file_start+1
        jsr LOAD
        pla
        sta KERNAL_STOP+1
        pla
        sta KERNAL_STOP
        bcs .failed
        cpx file_end
        bne .failed
        cpy file_end+1
        bne .failed
        jsr check_file
        cmp (file_pointer),y
        bne .failed
        iny
        txa
        cmp (file_pointer),y
        bne .failed
        clc
        rts
.failed: sec
        rts

; Names file A with secondary address Y, on the drive that the game came from.
choose_drive:
        ldx LAST_DEVICE
        cpx #8
        bcs .known
        ldx #8
.known: jsr SETLFS
        lda #0
        jmp SETMSG

; Stands in for the test of the STOP key, and so stops a file that is too long.
watch_load:
        jsr on_progress
        lda LOAD_POINTER
        eor file_end
        bne .done
        lda LOAD_POINTER+1
        eor file_end+1
.done:  rts

; A and X = a sum of the file's bytes and a sum of those sums, leaving file_pointer at the place of
; the check word and Y = 0.
check_file:
        lda file_start
        sta file_pointer
        lda file_start+1
        sta file_pointer+1
        lda file_end
        sec
        sbc #2
        tax
        lda file_end+1
        sbc #0
        sta .last_page+1
        ldy #0
.byte:  lda (file_pointer),y
        clc
        adc file_check
        sta file_check
        adc file_check+1
        sta file_check+1
        inc_word file_pointer
        cpx file_pointer
        bne .byte
        lda file_pointer+1
.last_page: cmp #0
        bne .byte
        lda file_check
        ldx file_check+1
        rts
