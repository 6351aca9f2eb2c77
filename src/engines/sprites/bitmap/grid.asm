;; Between pixels and the steps of the grid.

;; Adds the constant \2 to the pair \1.
        macro add_bias
        if \2>=-3&&\2<=1
        rept \2>0
        inc \1
        endm
        rept (\2<0)*-(\2)
        dec \1
        endm
        else
        push hl
        ld hl,\2
        add hl,\1
        ex (sp),hl
        pop \1
        endif
        endm

;; x = DE and y = BC, from pixels to steps. Spoils F.
        macro to_grid
        rept X_SHIFT
        sra d
        rr e
        endm
        rept Y_SHIFT
        sra b
        rr c
        endm
        add_bias de,X_BIAS
        add_bias bc,Y_BIAS
        endm

;; Returns in DE the coordinate that is SLOT_X past HL, in pixels: \1 is its shift and \2 its bias.
        macro to_pixels
        to_field SLOT_ROUTINE,SLOT_X
        ld a,(hl)
        to_field SLOT_X,SLOT_X_HIGH
        ld h,(hl)
        ld l,a
        if \2==1
        dec hl
        else
        ld de,-\2
        add hl,de
        endif
        rept \1
        add hl,hl
        endm
        ex de,hl
        ret
        endm

;; HL = the address of the byte at x = C, y = B, in steps. Spoils AF and BC.
        macro address_of_step
        dec b
        times_step_bytes
        ld b,0
        dec c
        rept PHASE_SHIFT
        srl c
        endm
        rept 1<<(X_SHIFT+PHASE_SHIFT-BYTE_SHIFT)
        add hl,bc
        endm
        add_screen FIRST_ADDRESS
        endm

;; Adds \1 and the page's own address to HL. Spoils AF and BC.
        macro add_screen
        if (\1)!=0
        ld bc,\1
        add hl,bc
        endif
        if PAGED
        ld a,(bs_page)
        add a,h
        ld h,a
        endif
        endm
