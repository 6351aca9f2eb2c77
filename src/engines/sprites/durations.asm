        section bs_durations

; A = the number of frames for which image A should show. Spoils F and HL.
bs_duration:
        add a,lo(.table)
        ld l,a
        adc a,hi(.table)
        sub l
        ld h,a
        ld a,(hl)
        ret
.table:
