machine: c64

dungeon:
  view: deep
  frame: frame.png
  levels: [crypt.tmx]       # edit it in Tiled: its objects are the game

sound:
  effects:
    step: "@noise v4 ~1 o1 c:4"
    bump: "@triangle v12 ~1 /-1 o2 c:8"
    find: "@triangle v12 o5 e:4 g:4 > ~2 c:20"
    creak: "@saw v8 ~2 /1 o2 c:20"
