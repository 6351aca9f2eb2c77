name: floodrun
machine: zx81
program: [main.c]
fonts: rom
screens: {title: title.png}

scroll:
  map: {won: won.png, river: river.png, lost: lost.png}
  window: {x: 0, y: 0, width: 22, height: 24}
  panel: panel.png
  fields:                                       # only these cells of the panel ever change
    - {x: 24, y: 6, width: 4, height: 1}        # the score
    - {x: 24, y: 18, width: 7, height: 1}       # the water gauge
    - {x: 24, y: 13, width: 7, height: 1}       # the goal meter
    - {x: 24, y: 2, width: 7, height: 1}        # the stage, or a message
    - {x: 30, y: 9, width: 1, height: 1}        # boats

sprites:
  count: 7
  collisions: false                             # main.c only tests the boat, which is quicker
  sheets:
    boat: {image: boat.png, weight: 8}
    log: {image: log.png, weight: 4}
    crocodile: {image: crocodile.png, mirror: true, weight: 3}
    whirlpool: {image: whirlpool.png, hot-spot: {x: 0, y: 1}, weight: 2}
    swimmer: {image: swimmer.png, weight: 3}
