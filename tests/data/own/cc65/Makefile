# A C64 game that links Blitsmith's code by itself.
game.prg: main.c out/game.s out/game.cfg
	cl65 -t none -C out/game.cfg -I out -o $@ main.c out/game.s
