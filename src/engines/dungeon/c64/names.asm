;; What the hand-written and the generated parts of the dungeon share. This emits no code.
        section dungeon_variables, blank, region ZERO_PAGE
VIEW_CELL       equ 40 * VIEW_ROW + VIEW_COLUMN
VIEW_0          equ BITMAP_0 + 8 * VIEW_CELL
VIEW_1          equ BITMAP_1 + 8 * VIEW_CELL
COLOURS_0       equ SCREEN_0 + VIEW_CELL
COLOURS_1       equ SCREEN_1 + VIEW_CELL
SPARE_COLUMN    equ 8 * 16

player_x:       ds 1
player_y:       ds 1
player_facing:  ds 1
level_number:   ds 1
drawn_page:     ds 1            ; 0 or PAGE_1
caller_port:    ds 1
pointer:        ds 2
other_pointer:  ds 2
colour:         ds 1            ; of the face that is being drawn
stale_rings:    ds 1            ; how much of its columns this page's last picture covered
scratch:        ds 10
seen:           ds SEEN         ; the blocks in sight
faces:          ds GROUPS       ; what each group of columns shows in the newest picture,
older_faces:    ds GROUPS       ; and in the one before
        if ADVENTURE
stepped_block:  ds 1
        endif
        if SEE_THROUGH
face_blocks:    ds GROUPS
        endif
