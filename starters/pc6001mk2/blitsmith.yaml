machine: pc6001mk2
program: [main.c]

sprites:
  count: 8
  flip: true                # draws on a hidden page, so that nothing flickers
  window: {x: 4, y: 20, width: 152, height: 176}
  background: cave.png
  sheets:
    hero: {image: hero.png, frame: 6x12, walks: {run: [0, 1]}}
    bat: {image: bat.png, frame: 6x8, walks: {fly: [0, 1]}, weight: 6}
    gem: {image: gem.png}

fonts:
  digits: {image: digits.png, frame: 4x7, characters: "0123456789"}

sound:
  effects:
    gem: "o5 b:4 > ~2 e:20"
    bite: "@noise v15 ~2 /-1 o3 c:30"
