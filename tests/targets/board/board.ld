/* QEMU's mps2-an500. The emulator loads each section where it runs, so nothing is copied at start-up. */
MEMORY {
    CODE (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    CONSTANTS (r) : ORIGIN = 0x20000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x60000000, LENGTH = 16M
}

ENTRY(board_reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) KEEP(*(.init)) KEEP(*(.fini)) } > CODE
    .ARM.exidx : { *(.ARM.exidx*) } > CODE
    /* The games' packs are more than one region holds, so the largest lies beside the code. */
    .largest_pack : { *platformer_pack*(.rodata*) } > CODE
    .rodata : { *(.rodata*) } > CONSTANTS
    .data : { *(.data*) } > RAM
    .bss : {
        __bss_start__ = .;
        *(.bss*) *(COMMON)
        __bss_end__ = .;
    } > RAM
    end = ALIGN(16);
    __end__ = end;
    __stack = ORIGIN(RAM) + LENGTH(RAM);
}
