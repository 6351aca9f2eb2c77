;; The list. Every different row is stored ready to run, and the driver's list is the whole strip,
;; so a step only counts.

smooth_view_origin equ 0

;; For count.asm.
        macro stepped_up
        ret
        endm

        macro stepped_down
        ret
        endm

        section smooth_list_calls

smooth_view equ scroll_down.y+1

scroll_jump:
        call scroll_count_from
        uncover
        ret

row_at: add hl,hl
        ld bc,smooth_list
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        res 7,h
        ld l,a
        ld bc,WINDOW_WIDTH
        ldir
        ret
