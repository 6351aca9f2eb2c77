#include "cpu/mos6502.h"

#include "asm/mos6502.h"

void mos6502_init(Mos6502 *cpu, Mos6502Bus bus, void *context)
{
    *cpu = (Mos6502){.s = 0xff,
                     .p = FLAG_UNUSED | FLAG_INTERRUPT,
                     .alarm = INT64_MAX,
                     .bus = bus,
                     .context = context};
}

static inline uint8_t load(Mos6502 *cpu, uint16_t address)
{
    if (G_UNLIKELY(cpu->time >= cpu->alarm))
        cpu->bus.wake(cpu);
    const uint8_t *page = cpu->read_pages[address >> 8];
    uint8_t value = G_LIKELY(page) ? page[address & 0xff] : cpu->bus.read(cpu, address);
    cpu->time++;
    return value;
}

static inline void store(Mos6502 *cpu, uint16_t address, uint8_t value)
{
    uint8_t *page = cpu->write_pages[address >> 8];
    if (page)
        page[address & 0xff] = value;
    else
        cpu->bus.write(cpu, address, value);
    cpu->time++;
}

static inline uint8_t fetch(Mos6502 *cpu)
{
    return load(cpu, cpu->pc++);
}

static inline uint16_t fetch_word(Mos6502 *cpu)
{
    uint8_t low = fetch(cpu);
    return low | fetch(cpu) << 8;
}

/* The second byte comes from the same page as the first. */
static uint16_t load_word(Mos6502 *cpu, uint16_t address)
{
    uint8_t low = load(cpu, address);
    return low | load(cpu, (address & 0xff00) | ((address + 1) & 0xff)) << 8;
}

static void push(Mos6502 *cpu, uint8_t value)
{
    store(cpu, MOS6502_STACK + cpu->s--, value);
}

static uint8_t pull(Mos6502 *cpu)
{
    return load(cpu, MOS6502_STACK + ++cpu->s);
}

static void push_pc(Mos6502 *cpu)
{
    push(cpu, cpu->pc >> 8);
    push(cpu, cpu->pc);
}

static void pull_pc(Mos6502 *cpu)
{
    uint8_t low = pull(cpu);
    cpu->pc = low | pull(cpu) << 8;
}

static inline void set_flag(Mos6502 *cpu, uint8_t flag, bool on)
{
    cpu->p = on ? cpu->p | flag : cpu->p & ~flag;
}

static inline uint8_t test(Mos6502 *cpu, uint8_t value)
{
    cpu->p =
        (cpu->p & ~(FLAG_NEGATIVE | FLAG_ZERO)) | (value & FLAG_NEGATIVE) | (value ? 0 : FLAG_ZERO);
    return value;
}

/* The chip reads before it has carried into the high byte. Only a read that needed no carry can
 * use what came. */
static inline uint16_t add_index(Mos6502 *cpu, uint16_t base, uint8_t index, bool reading)
{
    uint16_t address = base + index;
    if (!reading || (address ^ base) >> 8)
        load(cpu, (base & 0xff00) | (address & 0xff));
    return address;
}

static uint8_t fetch_zero_indexed(Mos6502 *cpu, uint8_t index)
{
    uint8_t base = fetch(cpu);
    load(cpu, base);
    return base + index;
}

static inline uint16_t find_operand(Mos6502 *cpu, Mos6502Mode mode, bool reading)
{
    /* clang-format off */
    switch (mode) {
    case MODE_IMMEDIATE:  return cpu->pc++;
    case MODE_ZERO:       return fetch(cpu);
    case MODE_ZERO_X:     return fetch_zero_indexed(cpu, cpu->x);
    case MODE_ZERO_Y:     return fetch_zero_indexed(cpu, cpu->y);
    case MODE_ABSOLUTE:   return fetch_word(cpu);
    case MODE_ABSOLUTE_X: return add_index(cpu, fetch_word(cpu), cpu->x, reading);
    case MODE_ABSOLUTE_Y: return add_index(cpu, fetch_word(cpu), cpu->y, reading);
    case MODE_POINTER_X:  return load_word(cpu, fetch_zero_indexed(cpu, cpu->x));
    case MODE_POINTER_Y:  return add_index(cpu, load_word(cpu, fetch(cpu)), cpu->y, reading);
    case MODE_POINTER:    return load_word(cpu, fetch_word(cpu));
    default:              return cpu->pc;
    }
    /* clang-format on */
}

static uint8_t add_binary(Mos6502 *cpu, uint8_t value)
{
    int sum = cpu->a + value + (cpu->p & FLAG_CARRY);
    set_flag(cpu, FLAG_CARRY, sum > 0xff);
    set_flag(cpu, FLAG_OVERFLOW, ~(cpu->a ^ value) & (cpu->a ^ sum) & 0x80);
    return test(cpu, sum);
}

/* In decimal mode Z comes from the binary sum, and N and V from the half-adjusted one. */
static void add(Mos6502 *cpu, uint8_t value)
{
    int low = (cpu->a & 0x0f) + (value & 0x0f) + (cpu->p & FLAG_CARRY);
    int sum = add_binary(cpu, value);
    if (cpu->p & FLAG_DECIMAL) {
        sum = (cpu->a & 0xf0) + (value & 0xf0) + (low > 9 ? ((low + 6) & 0x0f) + 0x10 : low);
        set_flag(cpu, FLAG_NEGATIVE, sum & 0x80);
        set_flag(cpu, FLAG_OVERFLOW, ~(cpu->a ^ value) & (cpu->a ^ sum) & 0x80);
        sum += sum >= 0xa0 ? 0x60 : 0;
        set_flag(cpu, FLAG_CARRY, sum > 0xff);
    }
    cpu->a = sum;
}

static void subtract(Mos6502 *cpu, uint8_t value)
{
    int low = (cpu->a & 0x0f) - (value & 0x0f) - !(cpu->p & FLAG_CARRY);
    int difference = add_binary(cpu, ~value);
    if (cpu->p & FLAG_DECIMAL) {
        difference = (cpu->a & 0xf0) - (value & 0xf0) + (low < 0 ? ((low - 6) & 0x0f) - 0x10 : low);
        difference -= difference < 0 ? 0x60 : 0;
    }
    cpu->a = difference;
}

static uint8_t compare(Mos6502 *cpu, uint8_t left, uint8_t right)
{
    set_flag(cpu, FLAG_CARRY, left >= right);
    return test(cpu, left - right);
}

static uint8_t shift_left(Mos6502 *cpu, uint8_t value, bool in)
{
    set_flag(cpu, FLAG_CARRY, value & 0x80);
    return test(cpu, value << 1 | in);
}

static uint8_t shift_right(Mos6502 *cpu, uint8_t value, bool in)
{
    set_flag(cpu, FLAG_CARRY, value & 1);
    return test(cpu, value >> 1 | in << 7);
}

/* ARR: AND and ROR, with the adder's flags and its decimal adjustment. */
static void and_rotate(Mos6502 *cpu, uint8_t value)
{
    uint8_t both = cpu->a & value;
    cpu->a = shift_right(cpu, both, cpu->p & FLAG_CARRY);
    set_flag(cpu, FLAG_OVERFLOW, (both ^ cpu->a) & 0x40);
    set_flag(cpu, FLAG_CARRY, both & 0x80);
    if (!(cpu->p & FLAG_DECIMAL))
        return;
    if ((both & 0x0f) + (both & 0x01) > 0x05)
        cpu->a = (cpu->a & 0xf0) | ((cpu->a + 6) & 0x0f);
    set_flag(cpu, FLAG_CARRY, (both & 0xf0) + (both & 0x10) > 0x50);
    cpu->a += cpu->p & FLAG_CARRY ? 0x60 : 0;
}

static void test_bits(Mos6502 *cpu, uint8_t value)
{
    enum { COPIED = FLAG_NEGATIVE | FLAG_OVERFLOW };
    test(cpu, cpu->a & value);
    cpu->p = (cpu->p & ~COPIED) | (value & COPIED);
}

/* clang-format off */
static inline void use(Mos6502 *cpu, Mos6502Operation operation, uint8_t value)
{
    switch (operation) {
    case OP_LDA: cpu->a = test(cpu, value); break;
    case OP_LDX: cpu->x = test(cpu, value); break;
    case OP_LDY: cpu->y = test(cpu, value); break;
    case OP_LAX: cpu->a = cpu->x = test(cpu, value); break;
    case OP_ORA: case OP_SLO: cpu->a = test(cpu, cpu->a | value); break;
    case OP_AND: case OP_RLA: cpu->a = test(cpu, cpu->a & value); break;
    case OP_EOR: case OP_SRE: cpu->a = test(cpu, cpu->a ^ value); break;
    case OP_ADC: case OP_RRA: add(cpu, value); break;
    case OP_SBC: case OP_ISC: subtract(cpu, value); break;
    case OP_CMP: case OP_DCP: compare(cpu, cpu->a, value); break;
    case OP_CPX: compare(cpu, cpu->x, value); break;
    case OP_CPY: compare(cpu, cpu->y, value); break;
    case OP_BIT: test_bits(cpu, value); break;
    case OP_ANC: cpu->a = test(cpu, cpu->a & value); set_flag(cpu, FLAG_CARRY, cpu->a >> 7); break;
    case OP_ALR: cpu->a = shift_right(cpu, cpu->a & value, false); break;
    case OP_ARR: and_rotate(cpu, value); break;
    case OP_AXS: cpu->x = compare(cpu, cpu->a & cpu->x, value); break;
    default: break;
    }
}

static uint8_t changed(Mos6502 *cpu, Mos6502Operation operation, uint8_t value)
{
    switch (operation) {
    case OP_ASL: case OP_SLO: return shift_left(cpu, value, false);
    case OP_ROL: case OP_RLA: return shift_left(cpu, value, cpu->p & FLAG_CARRY);
    case OP_LSR: case OP_SRE: return shift_right(cpu, value, false);
    case OP_ROR: case OP_RRA: return shift_right(cpu, value, cpu->p & FLAG_CARRY);
    case OP_DEC: case OP_DCP: return test(cpu, value - 1);
    default:                  return test(cpu, value + 1);
    }
}

static inline uint8_t stored(const Mos6502 *cpu, Mos6502Operation operation)
{
    switch (operation) {
    case OP_STA: return cpu->a;
    case OP_STX: return cpu->x;
    case OP_STY: return cpu->y;
    default:     return cpu->a & cpu->x;
    }
}
/* clang-format on */

static void change(Mos6502 *cpu, Mos6502Opcode opcode)
{
    uint16_t address = find_operand(cpu, opcode.mode, false);
    uint8_t value = load(cpu, address);
    if (opcode.mode == MODE_A) {
        cpu->a = changed(cpu, opcode.operation, cpu->a);
        return;
    }
    store(cpu, address, value);
    value = changed(cpu, opcode.operation, value);
    store(cpu, address, value);
    use(cpu, opcode.operation, value);
}

static void branch(Mos6502 *cpu, Mos6502Operation operation)
{
    static const uint8_t flags[] = {FLAG_NEGATIVE, FLAG_OVERFLOW, FLAG_CARRY, FLAG_ZERO};
    int condition = operation - OP_BPL;
    int distance = (fetch(cpu) ^ 0x80) - 0x80;
    if (((cpu->p & flags[condition / 2]) != 0) != condition % 2)
        return;
    uint16_t target = cpu->pc + distance;
    load(cpu, cpu->pc);
    if ((target ^ cpu->pc) >> 8)
        load(cpu, (cpu->pc & 0xff00) | (target & 0xff));
    cpu->pc = target;
}

static void enter_handler(Mos6502 *cpu, uint16_t vector, uint8_t mark)
{
    push_pc(cpu);
    push(cpu, cpu->p | mark);
    cpu->p |= FLAG_INTERRUPT;
    cpu->pc = load_word(cpu, vector);
}

static void call(Mos6502 *cpu)
{
    uint8_t low = fetch(cpu);
    load(cpu, MOS6502_STACK + cpu->s);
    push_pc(cpu);
    cpu->pc = low | load(cpu, cpu->pc) << 8;
}

static void set_status(Mos6502 *cpu, uint8_t status)
{
    cpu->mask_changed = (cpu->p ^ status) & FLAG_INTERRUPT;
    cpu->p = (status | FLAG_UNUSED) & ~FLAG_BREAK;
}

/* Instructions of one byte, which all read the next one and drop it. */
static void run_implied(Mos6502 *cpu, Mos6502Operation operation)
{
    load(cpu, cpu->pc);
    if (operation >= OP_PLA && operation != OP_BRK)
        load(cpu, MOS6502_STACK + cpu->s);
    /* clang-format off */
    switch (operation) {
    case OP_TAX: cpu->x = test(cpu, cpu->a); break;
    case OP_TAY: cpu->y = test(cpu, cpu->a); break;
    case OP_TXA: cpu->a = test(cpu, cpu->x); break;
    case OP_TYA: cpu->a = test(cpu, cpu->y); break;
    case OP_TSX: cpu->x = test(cpu, cpu->s); break;
    case OP_TXS: cpu->s = cpu->x; break;
    case OP_INX: test(cpu, ++cpu->x); break;
    case OP_INY: test(cpu, ++cpu->y); break;
    case OP_DEX: test(cpu, --cpu->x); break;
    case OP_DEY: test(cpu, --cpu->y); break;
    case OP_CLC: case OP_SEC: set_flag(cpu, FLAG_CARRY, operation == OP_SEC); break;
    case OP_CLD: case OP_SED: set_flag(cpu, FLAG_DECIMAL, operation == OP_SED); break;
    case OP_CLV: set_flag(cpu, FLAG_OVERFLOW, false); break;
    case OP_CLI: set_status(cpu, cpu->p & ~FLAG_INTERRUPT); break;
    case OP_SEI: set_status(cpu, cpu->p | FLAG_INTERRUPT); break;
    case OP_PHA: push(cpu, cpu->a); break;
    case OP_PHP: push(cpu, cpu->p | FLAG_BREAK); break;
    case OP_PLA: cpu->a = test(cpu, pull(cpu)); break;
    case OP_PLP: set_status(cpu, pull(cpu)); break;
    case OP_RTS: pull_pc(cpu); fetch(cpu); break;
    case OP_RTI: set_status(cpu, pull(cpu)); cpu->mask_changed = false; pull_pc(cpu); break;
    default:     cpu->pc++; enter_handler(cpu, MOS6502_IRQ_VECTOR, FLAG_BREAK); break;
    }
    /* clang-format on */
}

static bool take_interrupt(Mos6502 *cpu)
{
    bool masked = (bool)(cpu->p & FLAG_INTERRUPT) != cpu->mask_changed;
    if (!cpu->nmi && masked)
        return false;
    load(cpu, cpu->pc);
    load(cpu, cpu->pc);
    enter_handler(cpu, cpu->nmi ? MOS6502_NMI_VECTOR : MOS6502_IRQ_VECTOR, 0);
    cpu->nmi = false;
    return true;
}

bool mos6502_step(Mos6502 *cpu)
{
    bool interrupted = G_UNLIKELY(cpu->irq || cpu->nmi) && take_interrupt(cpu);
    cpu->mask_changed = false;
    if (interrupted)
        return true;

    Mos6502Opcode opcode = mos6502_opcodes[fetch(cpu)];
    Mos6502Operation operation = opcode.operation;
    if (operation == OP_UNSTABLE) {
        cpu->pc--;
        return false;
    }
    if (operation < OP_STA)
        use(cpu, operation, load(cpu, find_operand(cpu, opcode.mode, true)));
    else if (operation < OP_ASL)
        store(cpu, find_operand(cpu, opcode.mode, false), stored(cpu, operation));
    else if (operation < OP_TAX)
        change(cpu, opcode);
    else if (opcode.mode == MODE_RELATIVE)
        branch(cpu, operation);
    else if (operation == OP_JMP)
        cpu->pc = find_operand(cpu, opcode.mode, true);
    else if (operation == OP_JSR)
        call(cpu);
    else
        run_implied(cpu, operation);
    return true;
}
