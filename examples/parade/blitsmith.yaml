# With no `program`, the cartridge holds a viewer that walks the art about the screen.
name: parade
machine: pc6001mk2
sprites:
  count: 12
  sheets:
    hero: {image: hero.png}
    ghost: {image: ghost.png}
    knight: {image: knight.png}
    bat: {image: bat.png}
    wizard: {image: wizard.png}
    robot: {image: robot.png}
