name: bench
machine: pc6001mk2
fonts:
  main:
    image: font.png
    frame: 8x8
    characters: " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.!-"
    style: one-plane
