@ The ARM entry point. The 68k stub copies the image to the heap, but calls this code in the original
@ resource, since the copy cannot safely run until the processor's caches have been brought up to date.
@
@ r0 is the state of Palm's 68k emulator, r1 the copy, and r2 the function that calls a trap.

.section .text.start, "ax"
.arm
.global _start
_start:
    push {{r3-r11, lr}}             @ `sys::exit` pops these.
    mov r4, r1
    mov r5, r0
    mov r6, r2

    @ Add the copy's address to each pointer in it. A relocation is an offset and a type.
    adr r0, .Loffsets
    ldm r0, {{r1, r2, r7, r8, r10, r11}}
    add r1, r4
    add r2, r4
1:  cmp r1, r2
    ldrlo r0, [r1], #8
    ldrlo r3, [r4, r0]
    addlo r3, r4
    strlo r3, [r4, r0]
    blo 1b

    @ Zero the statics.
    mov r0, #0
2:  cmp r7, r8
    strlo r0, [r4, r7]
    addlo r7, #4
    blo 2b

    @ An app may not clean the data cache, so push the copy out of it by reading other memory: the
    @ stack. The shortest cache line of any Palm has 16 bytes.
3:  ldr r0, [r4, r8]
    add r8, #16
    cmp r8, r10
    blo 3b

    @ HALInvalidateICache(0, 0), through the table of the system's hardware layer.
    mov r0, #0
    mov r1, #0
    ldr r12, [r9, #-4]
    ldr r12, [r12, #0x2E8]
    mov lr, pc
    bx r12

    mov r0, r5
    mov r1, r6
    mov r2, r9
    mov r3, sp
    add sp, r4, r10                 @ The system's own stack has only a few KiB.
    add r11, r4
    bx r11

.Loffsets:
    .word __relocations_start - _start
    .word __relocations_end - _start
    .word __bss_start - _start
    .word __bss_end - _start
    .word __stack_top - _start
    .word {enter} - _start
