;; Turns interrupts off, and notes SP and their state for interrupts.asm. Leaves in A the opcode
;; that puts them back.
        macro take_stack
        ld a,i
        jp pe,.known
        ld a,i                  ; an interrupt that strikes LD A,I makes it say "off"
.known: ld a,$fb                ; EI
        jp pe,.noted
        xor a                   ; NOP
.noted: ld (bs_allow),a
        di
        ld (bs_stack),sp
        endm

        macro let_interrupts_in
        ld sp,(bs_stack)
        call bs_allow
        di
        endm

;; Copies \1 bytes by \2 rows of one plane from HL to the screen at DE. Spoils AF, BC and DE.
        macro copy_block
        ld a,\2
.row\@:
        rept \1
        ldi
        endm
        ex de,hl
        ld bc,ROW_BYTES-\1
        add hl,bc
        ex de,hl
        dec a
        jr nz,.row\@
        endm

;; HL = word A of the list at HL. Spoils AF and BC.
        macro look_up_word
        ld c,a
        ld b,0
        add hl,bc
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        endm
