# A PC-6001mkII game with its own start-up code, which takes only its drawing code from Blitsmith.
game.rom: start.rel main.rel art.rel
	sdcc -mz80 --no-std-crt0 --code-loc 0x4100 --data-loc 0xc000 -o game.ihx $^
	makebin -s 32768 -o 16384 game.ihx $@

main.rel: main.c
	sdcc -mz80 $(CFLAGS) -Iout -c $<

start.rel: start.s
	sdasz80 -o $@ $<

art.rel: out/game.s
	sdasz80 -o $@ $<
