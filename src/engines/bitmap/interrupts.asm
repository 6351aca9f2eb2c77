        section bs_stack_state

; Returns from a call that has taken SP over.
bs_finish:
        ld sp,0
bs_stack equ bs_finish+1
; Puts interrupts back as the caller had them.
bs_allow:
        nop
        ret
