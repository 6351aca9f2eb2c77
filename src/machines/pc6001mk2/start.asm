        section screen, screen, blank, at FIRST_PAGE
        ds $4000

        section stack, system, blank, at $fd00
        ds $200
stack_top:

        section start, system, at $ff00
interrupt_vectors:
        dw on_nothing
        dw on_key
        dw on_other_byte        ; serial port
        dw on_timer
        dw on_other_byte        ; tape
        dw on_nothing, on_nothing, on_nothing, on_nothing, on_nothing
        dw on_other_byte        ; function key
        dw on_held_keys

; The loader comes here with RAM everywhere, and with the picture and interrupts off. It ran
; in the lowest quarter, which is cleared first.
start:  ld sp,$4000
        ld hl,0
        ld b,l
.clear:
        rept 32
        push hl
        endm
        djnz .clear
        ld sp,stack_top

        set_port PPI_CONTROL,$c0        ; port A talks both ways with the sub-CPU
        set_port PPI_CONTROL,$0d        ; and may interrupt it for writing
        set_port PPI_CONTROL,$09        ; and for reading
        set_port PPI_CONTROL,$05        ; no font ROM
        set_port AY_SELECT,7
        set_port AY_WRITE,AY_PORT_BITS|$3f
        set_port AY_SELECT,15
        set_port AY_WRITE,$c0           ; the first joystick
        set_port COLOUR_SET,0
        set_port VIDEO_MODE,$08         ; 160x200 in 16 colours
        xor a
        show_page                       ; this starts the timer too
        set_port WAITS_AND_MASKS,$c2    ; the usual waits; the timer and the sub-CPU interrupt
        set_port TIMER_VECTOR,6
        set_port TIMER_PERIOD,TIMER_STEPS-1
        ld a,hi(interrupt_vectors)
        ld i,a
        im 2
        set_port PPI_CONTROL,$03        ; picture on

        call bs_wait_frame
        ld hl,0
        ld (frame_count),hl
        call bs_main
.ended: jr .ended
