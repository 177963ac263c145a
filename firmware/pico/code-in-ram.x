/* Runs the hot code from RAM, since each miss in the flash's 16 KiB cache costs 60 cycles. The cache is then
   left to the apps, whose code stays in flash however large it grows. cortex-m-rt copies this section along
   with .data.

   A function's section is named after its mangled path, in which a module is either `2ui` (its length, then
   its name) or `..ui..`. tests/board/speed.test.ts fails if hot code stops matching these patterns. */
SECTIONS {
    .ram_text : ALIGN(4) {
        /* Drawing, the objects of forms, and the device that calls them. */
        *(.text.*palmetto_os8graphics* .text.*palmetto_os..graphics..*)
        *(.text.*palmetto_os2ui* .text.*palmetto_os..ui..*)
        *(.text.*palmetto_os6device* .text.*palmetto_os..device..*)
        *(.text.*palmetto_os4text* .text.*palmetto_os..text..*)
        *(.text.*palmetto_tables*)
        /* The main loop, and the drivers that it calls on every turn. */
        *(.text.*palmetto_board*serve* .text.*palmetto_board*inputs* .text.*palmetto_board*panel*)
        *(.text.*palmetto_board*Touch*read* .text.*palmetto_pico*Keys* .text.*palmetto_pico*Spi*)
        /* memcpy and its relatives, and the arithmetic that a Cortex-M0+ has no instructions for. */
        *(.text.*compiler_builtins* .text.*__aeabi_* .text.mem* .text.__*si[234])
        . = ALIGN(4);
    } > RAM AT> FLASH
} INSERT AFTER .data;

ASSERT(ORIGIN(RAM) + LENGTH(RAM) - __sheap >= 48K,
    "the feature code-in-ram leaves the stack under 48 KiB: turn it off, or build with opt-level s and lto");
