/* The emulated Cortex-M7 board, on which run.sh runs a program. Files, arguments and the exit status are the host's. */
#ifndef KEEL_TEST_BOARD_H
#define KEEL_TEST_BOARD_H

#include <stdint.h>

/* It counts down, and comes round again after 1.3 billion instructions. */
uint32_t board_timer(void);

/* run.sh makes an instruction take 128 ns, and the timer ticks every 40. */
static inline uint32_t board_instructions_since(uint32_t timer)
{
    return (uint32_t)((uint64_t)(timer - board_timer()) * 40 / 128);
}

/* `stack_top` is aligned to eight bytes. */
void board_call_on_stack(void *argument, void (*function)(void *argument), void *stack_top);

#endif
