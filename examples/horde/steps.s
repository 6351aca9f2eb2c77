;; The innermost part of a monster's turn. SDCC's code for it takes twice the time, which is more
;; than a full horde leaves. The fields are those of Cell and Monster.

        .include "blitsmith.inc"

CELL_SIZE       = 5
LAST_TO_LEAVE   = 1
FREE            = 0

NORTH           = -BS_MAP_COLUMNS*CELL_SIZE
SOUTH           = BS_MAP_COLUMNS*CELL_SIZE
EAST            = CELL_SIZE
WEST            = -CELL_SIZE

;; Each takes its step if the cell is free, and otherwise falls into the next.
        .macro straight direction, offset, ?barred
        ld a,offset(iy)
        or a
        jr nz,barred
        ld de,#offset
        ld c,#direction
        jp step
barred:
        .endm

        .macro diagonal direction, up, along, ?barred
        ld a,up+along(iy)
        or a
        jr nz,barred
        ld a,up(iy)
        or along(iy)
        rla
        jr c,barred             ; it would cut a SOLID corner
        ld de,#up+along
        ld c,#direction
        jp step
barred:
        .endm

        .area _CODE

;; void advance(uint8_t direction)
_advance::
        ld iy,(_here)
        ld bc,#tries
        add a,a
        ld l,a
        ld h,#0
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld b,#2                 ; times to pass the north-west
        jp (hl)

tries:  .dw north, north_east, east, south_east, south, south_west, west, north_west

north:          straight BS_NORTH, NORTH
north_east:     diagonal BS_NORTH_EAST, NORTH, EAST
east:           straight BS_EAST, EAST
south_east:     diagonal BS_SOUTH_EAST, SOUTH, EAST
south:          straight BS_SOUTH, SOUTH
south_west:     diagonal BS_SOUTH_WEST, SOUTH, WEST
west:           straight BS_WEST, WEST
north_west:     diagonal BS_NORTH_WEST, NORTH, WEST
        dec b
        jp nz,north
        jp _stand

;; Moves the monster in direction C, to the cell that is DE bytes on.
step:   ld hl,(_here)
        ld (hl),#FREE
        ld a,(_slot)
        ld LAST_TO_LEAVE(iy),a
        add hl,de
        ld (hl),a
        ex de,hl
        ld hl,(_self)
        inc hl
        ld (hl),c               ; heading
        inc hl
        ld (hl),e               ; cell
        inc hl
        ld (hl),d
        ld l,c
        jp bs_head
