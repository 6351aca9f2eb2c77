name: flat
machine: c64
program: main.c
dungeon:
  view: near
  levels: [flat.tmx, stairwell.tmx, cellar.tmx]
  frame: frame.png
  solve: strict
  texts:
    clock-early: "Just gone four. It feels later."
    clock-late: "Past five already. The first trams will be out soon."
sound:
  effects:
    step: "@noise v4 ~1 o1 c:4"
    bump: "@triangle v12 ~1 /-1 o2 c:8"
    find: "@triangle v12 o5 e:4 g:4 > ~2 c:20"
    door: "@noise v10 ~2 /-1 o3 c:20"
    scrape: "@noise v8 o2 c:8 d:6 c:8 ~2 e:14"
    mew: "@saw v6 o5 /1 c:6 /-1 ~2 f:12"
    hum: "@saw v8 o1 c:10 e:10 ~4 g:30"
