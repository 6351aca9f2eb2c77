;; What both images carry, followed by the packed game. It runs in the screen's RAM, which is all
;; that the game leaves free. The packed bytes first move up until they end just below it, wrapping
;; past $ffff, so that unpacking never overtakes them however many they are.

        section loader, at LOADER
loader: set_port READ_BANKS_LOW,$dd
        set_port READ_BANKS_HIGH,$dd
        ld sp,.stack
        ld hl,packed+PACKED_SIZE-1
        ld de,loader-1
        ld bc,PACKED_SIZE
        lddr
        ex de,hl
        inc hl
        ld de,GAME
        call zx0_unpack
        jp GAME_START
        ds 6
.stack:
