name: bench
machine: pc6001mk2
sprites:
  count: 64
  overlap: fast
  collisions: true
  sheets:
    hero: ../p6-6x12/hero.png
