/* One position-independent image from address 0. src/sys/start.s relocates it, and palmetto-prc
   takes the size of its memory from __stack_top. */

ENTRY(_start)

SECTIONS
{
  .text 0 : { KEEP(*(.text.start)) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  .data : { *(.data .data.*) *(.got .got.*) }
  .rel.dyn : ALIGN(4) { __relocations_start = .; *(.rel.dyn) __relocations_end = .; }
  .bss (NOLOAD) : ALIGN(8) { __bss_start = .; *(.bss .bss.*) . = ALIGN(8); __bss_end = .; }

  /* It holds the device, its screen and the app. start.s also needs it to be twice the size of any
     Palm's data cache. */
  .stack (NOLOAD) : { . += 96K; __stack_top = .; }

  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab.* .dynamic .dynsym .dynstr .hash .gnu.hash) }
}
