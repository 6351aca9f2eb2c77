/* Prints results that lean on frame pointers and on SDCC's library, in C and in assembly. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "blitsmith.h"

static jmp_buf escape;
static volatile int minus = -1234, plus = 5678;
static volatile unsigned large = 54321;
static volatile size_t five = 5;

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static long fibonacci(int n)
{
    long parts[2];
    if (n < 2)
        return n;
    parts[0] = fibonacci(n - 1);
    parts[1] = fibonacci(n - 2);
    return parts[0] + parts[1];
}

static void give_up(int depth)
{
    volatile char frame[4] = {0};
    if (depth == frame[3])
        longjmp(escape, 7);
    give_up(depth - 1);
}

void main(void)
{
    char line[33], moved[12] = "IX ABCDE";
    int numbers[] = {30, -2, 7, 11};
    volatile int kept = 42;

    sprintf(line, "%ld %ld", (long)minus * plus, (long)minus * minus);
    bs_print(0, 0, line);
    sprintf(line, "%lu %ld %d", (unsigned long)large * large, 100000L / minus, plus % minus);
    bs_print(0, 1, line);

    qsort(numbers, 4, sizeof *numbers, compare);
    sprintf(line, "%d %d %d %d %ld", numbers[0], numbers[1], numbers[2], numbers[3], fibonacci(10));
    bs_print(0, 2, line);

    memmove(moved + 4, moved + 3, five);
    memcpy(line, moved, five + five);
    memmove(line, line + 1, five);
    bs_print(0, 3, line);

    int thrown = setjmp(escape);
    if (!thrown)
        give_up(3);
    sprintf(line, "%d %d %d %d", thrown, kept, (int)(plus * 0.25f), atoi("-81"));
    bs_print(0, 4, line);
    bs_number(0, 5, large, 4);
}
