name: bench
machine: pc6001mk2
program: main.c
sound:
  effects:
    shot: "v15 ~1 /-3 o6 c:12"
    bang: "@noise v15 ~2 /-1 o3 c:30"
    coin: "o5 b:4 > ~2 e:24"
  tunes:
    march:
      - "t140 ~4 l8 [c e g > c <]2 | [d f a > d <]2"
      - "o2 [c g]2 | [d a]2"
      - "@noise ~1 v9 l8 [o2 c o6 c]8"
