/* Runs the hot code from RAM, since each miss in the flash's 16 KiB cache costs 60 cycles. The cache is then
   left to the apps, whose code stays in flash however large it grows. cortex-m-rt copies this section along
   with .data.

   A function's section is named after its mangled path. Rust's v0 mangling spells a module as `2ui` (its
   length, then its name). So does the legacy mangling, except in a trait's implementation, where it is
   `..ui..`. tests/board/speed.test.ts fails if a line below matches nothing, or if hot code is in flash. */

/* The first rule that matches a function wins, so these parts of the hot modules stay in flash. They run
   once for a key or a stroke, and not in every frame. */
SECTIONS {
    .flash_text : ALIGN(4) {
        *(.text.*palmetto_os6device10silkscreen*)
        *(.text.*palmetto_os2ui5input4keys*)
        *(.text.*palmetto_os2ui5input6scroll*)
        *(.text.*palmetto_os2ui5input7writing*)
        *(.text.*palmetto_os2ui15keyboard_button*)
        *(.text.*palmetto_os2ui7objects5field4edit*)
        *(.text.*ScrollBar*5react* .text.*List*5react* .text.*Table*5react* .text.*Field*5react*)
        . = ALIGN(4);
    } > FLASH
} INSERT AFTER .text;

SECTIONS {
    .ram_text : ALIGN(4) {
        /* Drawing, the objects of forms, and the device that calls them. */
        *(.text.*palmetto_os8graphics* .text.*palmetto_os..graphics..*)
        *(.text.*palmetto_os2ui* .text.*palmetto_os..ui..*)
        *(.text.*palmetto_os6device* .text.*palmetto_os..device..*)
        *(.text.*palmetto_os4text* .text.*palmetto_os..text..*)
        *(.text.*palmetto_tables*)
        *(.text.*heapless*history_buf*)
        /* What an app calls to change its form, as a game does in every frame. */
        *(.text.*palmetto_os2os5forms* .text.*palmetto_os2os8mistakes*slot_for* .text.*palmetto_os7dialogs7Dialogs5owner*)
        /* The glyphs of the two fonts that nearly every form uses. */
        *(.rodata.*palmetto_os5fonts*8STANDARD*)
        *(.rodata.*palmetto_os5fonts*4BOLD*)
        /* The main loop, and the drivers that it calls on every turn. */
        *(.text.*palmetto_board*serve*)
        *(.text.*palmetto_board*inputs*)
        *(.text.*palmetto_board*panel*)
        *(.text.*palmetto_board*Touch*read*)
        *(.text.*palmetto_pico*Keys*)
        *(.text.*palmetto_pico*Spi*)
        /* memcpy and its relatives, and the arithmetic that a Cortex-M0+ has no instructions for. */
        *(.text.*compiler_builtins*)
        *(.text.*__aeabi_* .text.mem* .text.__*si[234])
        . = ALIGN(4);
    } > RAM AT> FLASH
} INSERT AFTER .data;

ASSERT(ORIGIN(RAM) + LENGTH(RAM) - __sheap >= 48K,
    "the program's statics and its code in RAM leave the stack under 48 KiB: make the large statics smaller, or make them read-only so that they stay in flash");
