/* The KERNAL's entries for files, served from the host. Each keeps its state where the real one
 * does, and spoils the registers and zero page that the real one spoils. */
#include <string.h>

#include "machines/c64/c64.h"
#include "machines/c64/emulator.h"

enum {
    STATUS = 0x90,
    END_ADDRESS = 0xae,
    NAME_LENGTH = 0xb7,
    FILE_NUMBER = 0xb8,
    SECONDARY = 0xb9,
    NAME_ADDRESS = 0xbb,
    STOP_VECTOR = 0x328,
};

enum {
    NO_ERROR = -1,
    STOPPED,
    FILE_NOT_FOUND = 4,
    NO_DEVICE = 5,
    END_OF_FILE = 0x40,
    SPOILT = 0xa5
};

static int word_at(const C64 *c64, int address)
{
    return c64->ram[address] | c64->ram[address + 1] << 8;
}

static char *given_name(const C64 *c64)
{
    int address = word_at(c64, NAME_ADDRESS);
    return g_strndup((const char *)c64->ram + address,
                     MIN(c64->ram[NAME_LENGTH], ADDRESS_SPACE - address));
}

static const char *without_drive(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

/* The index of the first file that matches, or -1. */
static int find_file(const Drive *drive, const char *pattern)
{
    for (guint i = 0; i < drive->files->files->len; i++)
        if (g_pattern_match_simple(pattern, ((Output *)drive->files->files->pdata[i])->name))
            return i;
    return -1;
}

static bool has_drive(const C64 *c64)
{
    return c64->drive.files && c64->ram[LAST_DEVICE] == FIRST_DRIVE;
}

static bool may_write(Drive *drive)
{
    drive->reply = drive->writes_left ? "00, OK,00,00\r" : "25,WRITE ERROR,18,00\r";
    if (drive->writes_left == 0)
        return false;
    drive->writes_left -= drive->writes_left > 0;
    drive->has_changed = true;
    return true;
}

/* Returns from a call that used the serial bus, with an error's number or NO_ERROR. */
static void finish(C64 *c64, int problem)
{
    static const uint8_t spoilt[] = {0x94, 0x95, 0xa3, 0xa4, 0xa5, 0xc3, 0xc4};
    for (size_t i = 0; i < sizeof spoilt; i++)
        c64->ram[spoilt[i]] = SPOILT;
    Mos6502 *cpu = &c64->cpu;
    cpu->a = problem == NO_ERROR ? SPOILT : problem;
    cpu->x = cpu->y = SPOILT;
    cpu->p = (cpu->p & ~(FLAG_CARRY | FLAG_INTERRUPT)) | (problem != NO_ERROR);
}

static void set_file(C64 *c64)
{
    c64->ram[FILE_NUMBER] = c64->cpu.a;
    c64->ram[LAST_DEVICE] = c64->cpu.x;
    c64->ram[SECONDARY] = c64->cpu.y;
}

static void set_name(C64 *c64)
{
    c64->ram[NAME_LENGTH] = c64->cpu.a;
    c64->ram[NAME_ADDRESS] = c64->cpu.x;
    c64->ram[NAME_ADDRESS + 1] = c64->cpu.y;
}

/* LOAD asks before each byte whether to stop, through a vector that a program may point at a
 * routine of its own. */
static bool is_stopped(C64 *c64)
{
    enum { MOST_STEPS = 1000 };
    Mos6502 *cpu = &c64->cpu;
    uint16_t entry = cpu->pc;
    if (word_at(c64, STOP_VECTOR) == 0)
        return false;
    c64->ram[MOS6502_STACK + cpu->s--] = (entry - 1) >> 8;
    c64->ram[MOS6502_STACK + cpu->s--] = entry - 1;
    cpu->pc = word_at(c64, STOP_VECTOR);
    for (int i = 0; i < MOST_STEPS && cpu->pc != entry; i++)
        mos6502_step(cpu);
    return cpu->p & FLAG_ZERO;
}

static void load(C64 *c64)
{
    g_autofree char *name = given_name(c64);
    int index = has_drive(c64) ? find_file(&c64->drive, without_drive(name)) : -1;
    gsize size = 0;
    const Output *file = index < 0 ? NULL : c64->drive.files->files->pdata[index];
    const uint8_t *data = file ? g_bytes_get_data(file->contents, &size) : NULL;
    c64->drive.reply = size < 2 ? "62, FILE NOT FOUND,00,00\r" : "00, OK,00,00\r";
    if (size < 2) {
        finish(c64, has_drive(c64) ? FILE_NOT_FOUND : NO_DEVICE);
        return;
    }
    uint16_t address = c64->ram[SECONDARY] ? data[0] | data[1] << 8 : c64->cpu.x | c64->cpu.y << 8;
    for (gsize i = 2; i < size; i++) {
        c64->ram[END_ADDRESS] = address;
        c64->ram[END_ADDRESS + 1] = address >> 8;
        if (is_stopped(c64)) {
            finish(c64, STOPPED);
            return;
        }
        c64->cpu.bus.write(&c64->cpu, address++, data[i]);
    }
    finish(c64, NO_ERROR);
    c64->ram[STATUS] = END_OF_FILE;
    c64->ram[END_ADDRESS] = c64->cpu.x = address;
    c64->ram[END_ADDRESS + 1] = c64->cpu.y = address >> 8;
}

/* As on a real drive, a refusal shows only on the error channel. */
static void save(C64 *c64)
{
    g_autofree char *name = given_name(c64);
    int start = word_at(c64, c64->cpu.a), end = c64->cpu.x | c64->cpu.y << 8;
    finish(c64, has_drive(c64) ? NO_ERROR : NO_DEVICE);
    if (!has_drive(c64))
        return;
    if (find_file(&c64->drive, without_drive(name)) >= 0) {
        c64->drive.reply = "63, FILE EXISTS,00,00\r";
    } else if (may_write(&c64->drive)) {
        GByteArray *data =
            g_byte_array_append(g_byte_array_new(), (uint8_t[]){start, start >> 8}, 2);
        g_byte_array_append(data, c64->ram + start, MAX(end - start, 0));
        outputs_add(c64->drive.files, g_byte_array_free_to_bytes(data), "%s", without_drive(name));
    }
}

static void scratch(Drive *drive, const char *pattern)
{
    if (!may_write(drive))
        return;
    drive->reply = "01, FILES SCRATCHED,00,00\r";
    for (int index; (index = find_file(drive, pattern)) >= 0;) {
        g_ptr_array_remove_index(drive->files->files, index);
        drive->reply = "01, FILES SCRATCHED,01,00\r";
    }
}

static void rename_file(Drive *drive, const char *new_and_old)
{
    g_auto(GStrv) names = g_strsplit(new_and_old, "=", 2);
    int index = g_strv_length(names) == 2 ? find_file(drive, without_drive(names[1])) : -1;
    if (index < 0) {
        drive->reply = "62, FILE NOT FOUND,00,00\r";
    } else if (find_file(drive, names[0]) >= 0) {
        drive->reply = "63, FILE EXISTS,00,00\r";
    } else if (may_write(drive)) {
        Output *file = drive->files->files->pdata[index];
        g_free(file->name);
        file->name = g_strdup(names[0]);
    }
}

/* Only the command channel can be opened. */
static void open_channel(C64 *c64)
{
    g_autofree char *command = given_name(c64);
    bool absent = *command && !has_drive(c64);
    finish(c64, absent ? NO_DEVICE : NO_ERROR);
    if (absent || !*command)
        return;
    if ((c64->ram[SECONDARY] & 15) != 15 || !strchr("SR", *command))
        c64->drive.reply = "31,SYNTAX ERROR,00,00\r";
    else
        (*command == 'S' ? scratch : rename_file)(&c64->drive, without_drive(command));
}

static void choose_input(C64 *c64)
{
    c64->ram[STATUS] = 0;
    finish(c64, has_drive(c64) ? NO_ERROR : NO_DEVICE);
}

static void read_character(C64 *c64)
{
    Drive *drive = &c64->drive;
    if (!drive->reply || !*drive->reply)
        drive->reply = "00, OK,00,00\r";
    c64->cpu.a = *drive->reply++;
    c64->ram[STATUS] = *drive->reply ? 0 : END_OF_FILE;
}

static void read_status(C64 *c64)
{
    Mos6502 *cpu = &c64->cpu;
    cpu->a = c64->ram[STATUS];
    cpu->p =
        (cpu->p & ~(FLAG_ZERO | FLAG_NEGATIVE)) | (cpu->a ? cpu->a & FLAG_NEGATIVE : FLAG_ZERO);
}

static void close_channel(C64 *c64)
{
    finish(c64, NO_ERROR);
}

/* The built-in machine starts in the state that these set up, and prints no messages. */
static void spoil_registers(C64 *c64)
{
    c64->cpu.a = c64->cpu.x = c64->cpu.y = SPOILT;
}

static const struct {
    uint16_t address;
    void (*serve)(C64 *c64);
} entries[] = {
    {0xff81, spoil_registers}, /* CINT */
    {0xff84, spoil_registers}, /* IOINIT */
    {0xff87, spoil_registers}, /* RAMTAS */
    {0xff8a, spoil_registers}, /* RESTOR */
    {0xff90, spoil_registers}, /* SETMSG */
    {0xffb7, read_status},     /* READST */
    {0xffba, set_file},        /* SETLFS */
    {0xffbd, set_name},        /* SETNAM */
    {0xffc0, open_channel},    /* OPEN */
    {0xffc3, close_channel},   /* CLOSE */
    {0xffc6, choose_input},    /* CHKIN */
    {0xffcc, close_channel},   /* CLRCHN */
    {0xffcf, read_character},  /* CHRIN */
    {0xffd5, load},            /* LOAD */
    {0xffd8, save},            /* SAVE */
};

void kernal_divert_disk(uint8_t rom[C64_ROM_BYTES])
{
    enum { STOP = 0x02, FIRST_DISK_ENTRY = 0xffb7 };
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        if (entries[i].address >= FIRST_DISK_ENTRY)
            rom[entries[i].address - KERNAL_START] = STOP;
}

bool kernal_serve(C64 *c64, GError **error)
{
    Mos6502 *cpu = &c64->cpu;
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        if (entries[i].address != cpu->pc)
            continue;
        entries[i].serve(c64);
        int low = c64->ram[MOS6502_STACK + ++cpu->s];
        cpu->pc = (low | c64->ram[MOS6502_STACK + ++cpu->s] << 8) + 1;
        return true;
    }
    return fail(error, FAULT_INPUT,
                "the program called the ROM at $%04x, which the built-in C64 does not have",
                cpu->pc);
}
