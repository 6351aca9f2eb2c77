;; How the run-time keeps its sprites. stage.c and runtime.c define the constants used here.
;;
;; Each slot is a record, and bs_update threads through the records with SP and interrupts off: a
;; routine ends by pointing SP at the next record and returning into its ROUTINE. HL' is the
;; current record, and DE' the size of one.
;;
;; ROUTINE points into a table of jumps, one for each heading. An image has a table for each of its
;; phases: the places within a byte where it can stand. So that one word holds a sprite's image,
;; phase and heading, and bs_head only changes five bits of it.
;;
;; A slot is in one of three states:
;;   attached  drawn wholly inside the window. ROUTINE leads to compiled moves.
;;   changed   moved, clipped or not compiled. EXIT erases it, and bs_place draws it afresh.
;;   hidden    erased for good.

SLOT_ROUTINE    equ 0
SLOT_ADDRESS    equ 2           ; of the top left byte, as it was last drawn
SLOT_X          equ 4           ; in steps of the grid; the first inside the window is 1
SLOT_Y          equ 5
SLOT_EXIT       equ 6           ; where a move returns at an edge; if not attached, the eraser
SLOT_BOX        equ 8           ; columns and rows, for the erasers that loop; see also neighbours.asm
SLOT_IMAGE      equ 10          ; its first table
SLOT_X_HIGH     equ 12          ; 0 while attached
SLOT_FLAGS      equ 14          ; twice the slot's number, plus 1 if it is hidden
SLOT_COVERS     equ 15          ; not 0 if it may lie over an earlier sprite
SLOT_OTHER_PAGE equ 16          ; ADDRESS, EXIT and BOX again, for the page on show

TABLE_SIZE      equ 32
TABLE_DRAW      equ 24          ; after the eight directions: the entry for standing still
TABLE_ERASE     equ 27
TABLE_SHAPE     equ 30
HEADING_BITS    equ 31
TABLE_BITS      equ $e0

;; An image at one phase. tables.c writes these.
SHAPE_NEXT      equ 0                           ; from its tables to the next image's in a walk
SHAPE_LIMITS    equ SHAPE_NEXT+2*WALKS          ; for x, then y: the first inside, and how many are
SHAPE_COVER     equ SHAPE_LIMITS+2+4*HOT_SPOTS  ; with hot spots, the corner's offset comes first
SHAPE_HOT_SPOT  equ SHAPE_COVER+2*EXACT
SHAPE_WIDTH     equ SHAPE_HOT_SPOT+2*HOT_SPOTS
SHAPE_HEIGHT    equ SHAPE_WIDTH+COLLISIONS
SHAPE_COLUMNS   equ SHAPE_HEIGHT+1
SHAPE_DATA      equ SHAPE_COLUMNS+1
        if SCANLINES
SHAPE_LINES     equ SHAPE_DATA+2                ; cells of data in a column
        else
SHAPE_LINES     equ SHAPE_HEIGHT
        endif

SURVEYS         equ EXACT||PAGED                ; whether a pass of erasing comes before drawing

;; HL = the record of slot A. Spoils A.
        macro find_slot
        if SLOT_TABLE
        add a,a
        ld l,a
        ld h,hi(bs_slot_table)
        ld a,(hl)
        inc l
        ld h,(hl)
        ld l,a
        else
        rept 4+PAGED
        add a,a
        endm
        ld l,a
        ld h,hi(bs_slots)
        endif
        endm

;; Moves HL from field \1 of a record to field \2. May spoil A.
        macro to_field
        if ((\1)^(\2))==2||((\1)^(\2))==4||((\1)^(\2))==8
        if (\2)>(\1)
        set ((\1)^(\2))/4+1,l
        else
        res ((\1)^(\2))/4+1,l
        endif
        else
        ld a,l
        xor (\1)^(\2)
        ld l,a
        endif
        endm

;; Sets the carry if the slot at HL is attached. Spoils A.
        macro compare_with_changed
        ld a,(hl)
        sub lo(bs_changed)
        inc l
        ld a,(hl)
        dec hl
        sbc a,hi(bs_changed)
        endm

        macro next_slot
        exx
        add hl,de
        ld sp,hl
        exx
        ret
        endm

;; With the phase of x = \1, A = the low byte of the right table of the image whose first is at HL.
        macro add_phase
        if PHASES>1
        ld a,\1
        dec a
        and PHASES-1
        rrca
        rrca
        rrca
        or l
        else
        ld a,l
        endif
        endm

;; Jumps to .clip unless coordinate \1 is within the limits at HL.
        macro check_inside
        ld a,\1
        if HOT_SPOTS
        sub (hl)
        inc hl
        else
        dec a
        endif
        cp (hl)
        jr nc,.clip
        endm
