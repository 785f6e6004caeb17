#include "probe.h"

#include "board/board.h"

#include <stdio.h>
#include <string.h>

#ifdef KEEL_ON_BOARD
enum { MEASURED = true };
#else
enum { MEASURED = false };
#endif

enum { STACK_SIZE = 64 << 10, PAINT = 0xA5 };

static _Alignas(8) uint8_t stacks[STACK_COUNT][STACK_SIZE];

void probe_paint_stacks(void)
{
    memset(stacks, PAINT, sizeof stacks);
}

void probe_call(probe_stack stack, void (*function)(void *argument), void *argument)
{
    if (MEASURED) {
        board_call_on_stack(argument, function, stacks[stack] + STACK_SIZE);
    } else {
        function(argument);
    }
}

void probe_print_stacks(void)
{
    static const char *const names[STACK_COUNT] = {"load", "tick", "draw", "app"};
    for (int stack = 0; MEASURED && stack < STACK_COUNT; stack++) {
        int untouched = 0;
        while (untouched < STACK_SIZE && stacks[stack][untouched] == PAINT) {
            untouched++;
        }
        printf("stack %s %d\n", names[stack], STACK_SIZE - untouched);
    }
}
