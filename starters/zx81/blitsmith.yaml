machine: zx81
program: [main.c]
fonts: rom

scroll:
  map: slope.png                            # a pixel for each quarter cell
  window: {x: 0, y: 0, width: 22, height: 24}
  ends: loop
  panel: panel.png
  fields:                                   # where the game may print
    - {x: 25, y: 9, width: 5, height: 1}
    - {x: 25, y: 13, width: 5, height: 1}

sprites:
  count: 1
  collisions: false
  sheets:
    skier: {image: skier.png, frame: 3x5}   # straight, left, right and fallen
