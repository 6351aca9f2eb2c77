;; What compiled sprites share with the rest.

;; No character mixes a letter or a grey with quarter cells, so one that is partly covered counts as
;; its paper. A and \1 both hold it.
        macro keep_only_paper
        if TEXT_UNDER
        and $38
        ld a,\1
        jr z,.block\@
        and $80
.block\@:
        endif
        endm

;; The second set has the present slot in HL.
        macro next_slot
        exx
        add hl,de
        jp (hl)
        endm
