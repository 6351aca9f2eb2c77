        section viewer, system

; Shows each screen in turn for four seconds.
bs_main:
        xor a
.show:  push af
        call bs_screen
        ld b,240
.wait:  push bc
        call bs_wait_frame
        pop bc
        djnz .wait
        pop af
        inc a
        cp VIEWER_SCREENS
        jr c,.show
        if VIEWER_SCREENS>1
        jr bs_main
        else
        ret
        endif
