/* Start-up for QEMU's mps2-an500, and the functions of board.h. */
    .syntax unified
    .thumb

    .equ COPROCESSOR_ACCESS, 0xE000ED88
    .equ TIMER, 0x40000000
    .equ TIMER_CONTROL, 0
    .equ TIMER_VALUE, 4
    .equ TIMER_RELOAD, 8

    .macro function name
    .global \name
    .thumb_func
\name:
    .endm

    .section .vectors, "a"
    .word __stack, board_reset
    .rept 14
    .word board_fault
    .endr

    .text

/* Turns on the FPU and the timer. newlib then fetches the command line from the host, and calls main. */
function board_reset
    ldr r0, =COPROCESSOR_ACCESS
    mov r1, #0xF << 20
    str r1, [r0]
    dsb
    isb
    ldr r0, =TIMER
    mov r1, #-1
    str r1, [r0, #TIMER_RELOAD]
    mov r1, #1
    str r1, [r0, #TIMER_CONTROL]
    b _start

function board_fault
    ldr r0, =fault_message
    bl puts
    mov r0, #3
    b exit

function board_timer
    ldr r0, =TIMER
    ldr r0, [r0, #TIMER_VALUE]
    bx lr

function board_call_on_stack
    push {r4, lr}
    mov r4, sp
    mov sp, r2
    blx r1
    mov sp, r4
    pop {r4, pc}

    .section .rodata
fault_message:
    .asciz "the processor faulted"
