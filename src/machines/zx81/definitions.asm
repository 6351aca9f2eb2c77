;; What all ZX81 code shares.
D_FILE equ $400c
STRIDE equ 33

;; Passes exactly \1 T: 0, 4, or 7 and up. Spoils AF, and B from 40 up.
        macro pause
        if (\1)>=40
        ld b,((\1)-9)/13
.pause\@: djnz .pause\@
        endif
        pause_briefly (\1)-((\1)>=40)*(((\1)-9)/13*13+2)
        endm

        macro pause_briefly
        assert (\1)==0 || (\1)==4 || (\1)>=7
        if (\1)%4==1
        ld a,r
        endif
        if (\1)%4==2
        jp .pause\@
.pause\@:
        endif
        if (\1)%4==3
        ld a,0
        endif
        rept ((\1)-((\1)%4==1)*9-((\1)%4==2)*10-((\1)%4==3)*7)/4
        nop
        endm
        endm

;; DE = A rows of a display file, for A below 32. Spoils AF.
        macro times_stride
        ld e,a
        rrca
        rrca
        rrca
        ld d,a
        and $e0
        or e
        ld e,a
        ld a,d
        and 3
        ld d,a
        endm
