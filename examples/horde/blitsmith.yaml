name: horde
machine: pc6001mk2
budget: 28600   # about what packs into the cartridge
program: [main.c, screens.c, dungeon.c, hero.c, monsters.c, steps.s, missiles.c, panel.c]

screens: {title: art/title.png, defeat: art/defeat.png, victory: art/victory.png}

fonts:
  small:
    image: art/font.png
    frame: 4x6
    characters: "0123456789ABCDEFGHIJKLMNOPRSTUVWXY!"
    weight: 10

sprites:
  count: 53   # the hero, two missiles and MONSTERS
  window: {x: 0, y: 8, width: 160, height: 192}
  step: 1x2
  overlap: fast
  collisions: false   # the game's own grid knows who is where
  floor: "#000000"
  background:
    crypt: levels/crypt.tmx
    warren: levels/warren.tmx
    furnace: levels/furnace.tmx
    throne: levels/throne.tmx
  sheets:
    ghost: {image: art/ghost.png, style: one-plane, weight: 120}
    grunt: {image: art/grunt.png, style: one-plane, weight: 120}
    bat: {image: art/bat.png, frame: 6x5, style: one-plane, weight: 120, walks: {flap: [0, 1]}}
    demon: {image: art/demon.png, style: one-plane, weight: 120}
    blast: {image: art/blast.png, frame: 6x10, style: one-plane, directions: 0, weight: 20}
    hero: {image: art/hero.png, frame: 6x10, mirror: true, directions: 0, weight: 5}
    missile: {image: art/missiles.png, frame: 2x4, directions: 0, weight: 10}

sound:
  effects:
    shot: "v11 ~1 /-2 o6 e:6"
    kill: "@noise v14 ~1 /-2 o5 c:12"
    clang: "v14 ~1 o3 g:2 o5 c+:8"
    crash: "@noise v15 ~3 /-1 o4 c:40"
    hurt: "v15 /-1 o3 c:5 o2 g:7"
    fireball: "@noise v12 ~2 /2 o2 c:14"
    pickup: "v14 o5 b:4 > ~2 e:20"
    door: "v14 l:4 o2 c g d a"
    magic: "v15 /3 l:10 o2 c e g > c e"
    fanfare: "v15 l:6 o5 d f+ a > d < a > ~3 d:36"
    dirge: "v14 ~5 l:24 o3 a g+ g f+ ~7 f:90"
  tunes:
    theme:
      - "t100 v12 ~7 o4 d4. e8 f4 a4 | g4. f8 e4 c4 | d4. f8 b-4 > d4 | c+2 < a2
         > d4. c8 < a4 f4 | g4. a8 > c4 < g4 | b-4 a4 g4 f4 | e2 c+2"
      - "v11 ~9 l2 o2 [d a | c g | < b- > f | < a > e]2"
      - "v8 ~3 l8 o3 [[d f a f]2 [c e g e]2 [d f b- f]2 [c+ e a e]2]2"
    battle:   # the bass lags by two frames, so that no update has to start two notes
      - "t150 v10 ~6 l8 o4 [d4 f a4 g f e | d4 f a4 > c < a4 | b-4 a g4 f g4 | a2 e4 c+4]2
         > d4. c4. < a4 | > c4. < b-4. g4 | b-4 a g4 f e d | e2 a2"
      - "v9 l8 o2 r:2 [[d d a d]4 [g g b- g]2 [a a e a]2]2
         [f f a f]2 [c c g c]2 [g g b- g]2 a a e a a e c+ c+:10"
