; The game is in crypt.tmx, and bs_play plays it. To run code of your own from the map, add an object
; of the class `call` whose `function` is a label that you export here.
        .include "blitsmith.inc"
        .export main

main:   jmp bs_play
