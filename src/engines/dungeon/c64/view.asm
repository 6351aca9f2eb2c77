        section view

; Draws the view into the hidden page, which shows from the next frame on. If the last picture has
; yet to be shown, this first waits for that.
bs_update:
        jsr gather
        if COMPASS || AUTOMAP
        jsr open_page
        if COMPASS
        jsr draw_compass
        endif
        if AUTOMAP
        jsr mark_seen
        endif
        bit drawn_page
        jmp draw_seen.opened
        endif
draw_seen:
        jsr open_page
.opened:
        if HAS_ROW_POINTERS
        jsr point_at_rows
        endif
        jsr draw_faces
        if THINGS
        jsr draw_things
        bit drawn_page
        endif
        if SEE_THROUGH
        lda face_blocks
        rept GROUPS-1
        ora face_blocks+1+\1
        endm
        asl a
        bpl .solid
        jsr look_through
        if FRAME
        jsr mend_frame
        endif
.solid:
        endif
close_page:
        lda drawn_page
        sta wanted_page
        lda caller_port
        sta PORT
        rts

; Leaves V set for page 1. The drawing code chooses its page by that flag, and never changes it.
open_page:
        lda shown_page
        cmp wanted_page
        bne open_page
        eor #PAGE_1
        sta drawn_page
        lda PORT
        sta caller_port
        set_port ALL_RAM
        bit drawn_page
        rts

; Makes the next picture but one clear all that the last one may have left.
forget_faces:
        ldx #GROUPS-1
.group: lda nearest_faces,x
        sta faces,x
        dex
        bpl .group
        rts

draw_nothing:
        lda #0
        ldx #SEEN-1
.block: sta seen,x
        dex
        bpl .block
        jmp draw_seen

times_8:
        rept 16
        db 8*\1
        endm
