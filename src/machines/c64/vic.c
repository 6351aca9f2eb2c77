#include "machines/c64/vic.h"

#include <string.h>

#include "machines/c64/c64.h"

const Standard pal = {"PAL", 312, 63, 985248, 54};
const Standard ntsc = {"NTSC", 263, 65, 1022730, 55};

enum {
    FETCH_CYCLE = 11, /* at which a bad line asks for the bus */
    BAD_LINE_CYCLES = 43,
    FIRST_BAD_LINE = 0x30,
    LAST_BAD_LINE = 0xf7,
    TOP_LINE = 51,
    LEFT_EDGE = 24, /* in sprite coordinates */
    SPRITE_HEIGHT = 21,
};

enum { SCROLL = 7, FULL_SIZE = 8, DISPLAY_ON = 0x10, BITMAP = 0x20, EXTENDED = 0x40 };
enum { MULTICOLOUR = 0x10, RASTER_INTERRUPT = 1 };

/* While a line is drawn, this marks the pixels that a sprite can pass behind. */
enum { FOREGROUND = 0x10 };

/* Where the chip would see Commodore's font, this machine has the user's or blanks. */
static uint8_t peek(const Vic *vic, int offset)
{
    int address = vic->bank + offset;
    if ((address & 0x7000) != 0x1000)
        return vic->ram[address];
    return vic->font ? vic->font[address & 0xfff] : 0;
}

static int screen_offset(const Vic *vic)
{
    return vic->registers[VIC_MEMORY] >> 4 << 10;
}

static uint8_t cell_bits(const Vic *vic, int column)
{
    const uint8_t *registers = vic->registers;
    int cell = (vic->first_cell + column) & 0x3ff;
    int offset = (registers[VIC_MEMORY] & 0x0e) << 10 | vic->codes[column] << 3 | vic->cell_line;
    if (!vic->displaying)
        offset = 0x3fff;
    else if (registers[VIC_CONTROL] & BITMAP)
        offset = (offset & 0x2000) | cell << 3 | vic->cell_line;
    return peek(vic, registers[VIC_CONTROL] & EXTENDED ? offset & 0x39ff : offset);
}

static void draw_cell(const Vic *vic, int column, uint8_t *out)
{
    const uint8_t *backgrounds = vic->registers + VIC_BACKGROUND;
    int control = vic->registers[VIC_CONTROL];
    int code = vic->displaying ? vic->codes[column] : 0;
    int colour = vic->displaying ? vic->colours[column] : 0;
    bool wide = vic->registers[VIC_CONTROL2] & MULTICOLOUR;
    uint8_t pens[4] = {0};
    if (control & EXTENDED && (control & BITMAP || wide))
        wide = false; /* the invalid modes are black */
    else if (control & BITMAP)
        memcpy(pens, (uint8_t[]){wide ? backgrounds[0] : code, code >> 4, code, colour}, 4);
    else if (wide && colour & 8)
        memcpy(pens, (uint8_t[]){backgrounds[0], backgrounds[1], backgrounds[2], colour & 7}, 4);
    else
        memcpy(pens, (uint8_t[]){backgrounds[control & EXTENDED ? code >> 6 : 0], colour}, 2);
    wide = wide && (control & BITMAP || colour & 8);

    int bits = cell_bits(vic, column);
    for (int x = 0; x < 8; x++) {
        int value = wide ? bits >> (6 - (x & 6)) & 3 : bits >> (7 - x) & 1;
        out[x] = (pens[value] & 15) | (value > wide ? FOREGROUND : 0);
    }
}

/* A pixel of a sprite that passes behind the picture still hides the sprites after it. */
static void draw_sprite(const Vic *vic, int number, uint8_t *line, bool *taken)
{
    const uint8_t *registers = vic->registers;
    int wide = registers[VIC_SPRITES_WIDE] >> number & 1;
    int tall = registers[VIC_SPRITES_TALL] >> number & 1;
    int row = SPRITE_HEIGHT - 1 - ((vic->sprite_lines_left[number] - 1) >> tall);
    int data = peek(vic, screen_offset(vic) + SPRITE_POINTERS + number) * 64 + (row * 3 & 63);
    int left = registers[2 * number] + (registers[VIC_SPRITE_HIGH_X] >> number & 1) * 256;
    const uint8_t pens[] = {0, registers[VIC_SPRITE_SHARED], registers[VIC_SPRITE_COLOUR + number],
                            registers[VIC_SPRITE_SHARED + 1]};
    for (int i = 0; i < 24 << wide; i++) {
        int x = left - LEFT_EDGE + i, bit = i >> wide;
        int bits = peek(vic, (data + bit / 8) & 0x3fff);
        int value = registers[VIC_SPRITES_MULTICOLOUR] >> number & 1
                        ? bits >> (6 - (bit & 6)) & 3
                        : (bits >> (7 - bit % 8) & 1) * 2;
        if (!value || x < 0 || x >= VIC_WIDTH || taken[x])
            continue;
        taken[x] = true;
        if (!(registers[VIC_SPRITES_BEHIND] >> number & 1 && line[x] & FOREGROUND))
            line[x] = pens[value];
    }
}

static void draw_line(Vic *vic, int y)
{
    const uint8_t *registers = vic->registers;
    uint8_t line[VIC_WIDTH + SCROLL];
    memset(line, registers[VIC_BACKGROUND] & 15, SCROLL);
    for (int column = 0; column < VIC_COLUMNS; column++)
        draw_cell(vic, column, line + 8 * column + (registers[VIC_CONTROL2] & SCROLL));
    bool taken[VIC_WIDTH] = {0};
    for (int number = 0; number < VIC_SPRITES; number++)
        if (vic->sprite_lines_left[number] > 0)
            draw_sprite(vic, number, line, taken);

    int border = registers[VIC_BORDER];
    if (!vic->enabled || (!(registers[VIC_CONTROL] & FULL_SIZE) && (y < 4 || y >= VIC_HEIGHT - 4)))
        memset(line, border, VIC_WIDTH);
    if (!(registers[VIC_CONTROL2] & FULL_SIZE)) {
        memset(line, border, 7);
        memset(line + VIC_WIDTH - 9, border, 9);
    }
    for (int x = 0; x < VIC_WIDTH; x++)
        vic->pens[y * VIC_WIDTH + x] = line[x] & 15;
}

static void fetch_row(Vic *vic)
{
    vic->displaying = true;
    vic->cell_line = 0;
    for (int column = 0; column < VIC_COLUMNS; column++) {
        int cell = (vic->first_cell + column) & 0x3ff;
        vic->codes[column] = peek(vic, screen_offset(vic) + cell);
        vic->colours[column] = vic->colour_ram[cell] & 15;
    }
    vic->busy = (UINT64_C(1) << BAD_LINE_CYCLES) - 1;
}

/* A sprite's data comes at the end of the line before the one that shows it: three cycles of
 * warning, and two of reading. */
static void fetch_sprites(Vic *vic)
{
    const uint8_t *registers = vic->registers;
    for (int number = 0; number < VIC_SPRITES; number++) {
        int *left = &vic->sprite_lines_left[number];
        *left -= *left > 0;
        if (!*left && registers[VIC_SPRITES_ON] >> number & 1 &&
            registers[2 * number + 1] == (vic->line & 0xff))
            *left = SPRITE_HEIGHT << (registers[VIC_SPRITES_TALL] >> number & 1);
        if (*left)
            vic->busy |= UINT64_C(0x1f) << (vic->standard->sprite_cycle - FETCH_CYCLE + 2 * number);
    }
}

static void run_line(Vic *vic)
{
    int control = vic->registers[VIC_CONTROL];
    if (vic->line == FIRST_BAD_LINE)
        vic->enabled = control & DISPLAY_ON;
    vic->busy_from = vic->line_start + FETCH_CYCLE;
    vic->busy = 0;
    if (vic->enabled && vic->line >= FIRST_BAD_LINE && vic->line <= LAST_BAD_LINE &&
        (vic->line & SCROLL) == (control & SCROLL))
        fetch_row(vic);
    if (!vic->is_blind && vic->line >= TOP_LINE && vic->line < TOP_LINE + VIC_HEIGHT)
        draw_line(vic, vic->line - TOP_LINE);
    if (vic->displaying && vic->cell_line++ == 7) {
        vic->displaying = false;
        vic->first_cell += VIC_COLUMNS;
    }
    fetch_sprites(vic);
    vic->line_drawn = true;
}

static void start_line(Vic *vic)
{
    uint8_t *registers = vic->registers;
    vic->line_start += vic->standard->line_cycles;
    vic->line_drawn = false;
    if (++vic->line == vic->standard->lines) {
        vic->line = vic->first_cell = 0;
        vic->frames++;
    }
    if (vic->line == (registers[VIC_RASTER] | (registers[VIC_CONTROL] & 0x80) << 1))
        registers[VIC_PENDING] |= RASTER_INTERRUPT;
}

static int64_t next_step(const Vic *vic)
{
    return vic->line_start + (vic->line_drawn ? vic->standard->line_cycles : FETCH_CYCLE);
}

static bool holds_bus(const Vic *vic, int64_t time)
{
    return time - vic->busy_from < 64 && vic->busy >> (time - vic->busy_from) & 1;
}

int64_t vic_run(Vic *vic, int64_t time)
{
    for (;; time++) {
        while (time >= next_step(vic))
            (vic->line_drawn ? start_line : run_line)(vic);
        if (!holds_bus(vic, time))
            return time;
    }
}

int64_t vic_next_event(const Vic *vic, int64_t time)
{
    int64_t step = next_step(vic);
    while (vic->busy && ++time < step)
        if (holds_bus(vic, time))
            return time;
    return step;
}

bool vic_interrupts(const Vic *vic)
{
    return vic->registers[VIC_PENDING] & vic->registers[VIC_ENABLED] & 15;
}

uint8_t vic_read(const Vic *vic, int number)
{
    uint8_t value = vic->registers[number];
    if (number == VIC_RASTER)
        return vic->line;
    if (number == VIC_CONTROL)
        return (value & 0x7f) | (vic->line >> 8) << 7;
    if (number == VIC_PENDING)
        return value | 0x70 | vic_interrupts(vic) << 7;
    return number >= VIC_BORDER ? value | 0xf0 : value;
}

void vic_write(Vic *vic, int number, uint8_t value)
{
    vic->registers[number] = number == VIC_PENDING ? vic->registers[number] & ~value : value;
}
