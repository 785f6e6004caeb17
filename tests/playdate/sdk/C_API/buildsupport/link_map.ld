/* A stand-in for the SDK's link map: one image from address 0, which the loader moves. It gives newlib no system calls
 * and no heap, so a game that needs either does not link. */
ENTRY(eventHandlerShim)

SECTIONS {
    .text : { *(.text*) *(.rodata*) }
    .data : { *(.data*) }
    .bss : { *(.bss*) *(COMMON) }
    /DISCARD/ : { *(.ARM.exidx*) }
}
