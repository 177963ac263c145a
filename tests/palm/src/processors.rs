//! The 68000 that starts an application, the ARM that it calls, and how each calls the traps.

use std::num::Wrapping;

use armv4t_emu::{
    Cpu, Mode,
    reg::{CPSR, LR, PC, SP},
};
use m68000::{M68000, cpu_details::Mc68000};

use crate::{
    System,
    memory::Heap,
    traps::{Arguments, Outcome},
};

/// Addresses that hold no code. Reaching one calls, or returns to, the system.
const RETURN: u32 = 0x10;
const CALL_68K: u32 = 0x20;
const INVALIDATE_INSTRUCTION_CACHE: u32 = 0x30;

const EMULATOR_STATE: u32 = 0xE000_0068;
/// The value left in the registers that a call may overwrite.
const RUBBISH: u32 = 0xDEAD_BEEF;
const STACK_SIZE: u32 = 2048;
const PCE_NATIVE_CALL: u16 = 0xA45A;
/// Half a second of a slow Palm's work. An application that takes no event for longer has hung.
const MAX_INSTRUCTIONS: u64 = 50_000_000;

pub(crate) struct Processors {
    m68k: M68000<Mc68000>,
    /// D3 to D7, A2 to A6 and the stack pointer, as the application must leave them.
    kept_68k: Vec<u32>,
    /// While ARM code is running: its processor, and r4 to r11 and the stack pointer as it was given them.
    arm: Option<(Cpu, Vec<u32>)>,
    code: u32,
}

/// Allocates a stack, and returns the address of its top.
fn stack(system: &mut System) -> u32 {
    let stack = system.memory.allocate(Heap::System, STACK_SIZE + 4);
    system.memory.chunk(stack).address + STACK_SIZE + 4
}

fn kept_by_68k(cpu: &M68000<Mc68000>) -> Vec<u32> {
    let registers = cpu.regs.d[3..].iter().chain(&cpu.regs.a[2..]);
    registers.map(|it| it.0).chain([cpu.regs.sp()]).collect()
}

fn kept_by_arm(cpu: &Cpu) -> Vec<u32> {
    (4..12)
        .chain([SP])
        .map(|it| cpu.reg_get(Mode::User, it))
        .collect()
}

impl Processors {
    pub(crate) fn start(system: &mut System) -> Self {
        assert!(
            system.storage.resource(*b"code", 0).is_some(),
            "there is no code 0"
        );
        let code = system
            .storage
            .resource(*b"code", 1)
            .expect("there is no code 1");
        let mut m68k = M68000::<Mc68000>::new_no_reset();
        (m68k.regs.d, m68k.regs.a) = ([Wrapping(RUBBISH); 8], [Wrapping(RUBBISH); 7]);
        m68k.regs.pc.0 = system.memory.lock(code);
        m68k.regs.sp_mut().0 = stack(system);
        let kept_68k = kept_by_68k(&m68k);
        *m68k.regs.sp_mut() -= 4;
        system.memory.write(m68k.regs.sp(), &RETURN.to_be_bytes());
        Self {
            m68k,
            kept_68k,
            arm: None,
            code,
        }
    }

    /// Runs until the application must wait, or has returned, and returns true if it has returned.
    pub(crate) fn run(&mut self, system: &mut System) -> bool {
        loop {
            if self.arm.is_some() && !self.run_arm(system) {
                return false;
            }
            if self.m68k.regs.pc.0 == RETURN {
                assert_eq!(
                    kept_by_68k(&self.m68k),
                    self.kept_68k,
                    "the 68k code lost a register"
                );
                system.memory.unlock(self.code);
                return true;
            }
            match self.m68k.interpreter_exception(&mut system.memory).1 {
                None => {}
                Some(47) => self.trap_15(system),
                Some(vector) => panic!("68k exception {vector}"),
            }
        }
    }

    fn trap_15(&mut self, system: &mut System) {
        let registers = &mut self.m68k.regs;
        let trap = u16::from_be_bytes(system.memory.read(registers.pc.0));
        registers.pc += 2;
        registers.d[..3].fill(Wrapping(RUBBISH));
        registers.a[..2].fill(Wrapping(RUBBISH));
        let mut arguments = Arguments::at(registers.sp());
        if trap == PCE_NATIVE_CALL {
            let (entry, data) = (arguments.long(system), arguments.long(system));
            return self.call_native(entry, data, system);
        }
        match system.trap(trap, &mut arguments) {
            Outcome::Number(number) => registers.d[0].0 = number,
            Outcome::Pointer(pointer) => registers.a[0].0 = pointer,
            Outcome::Suspended => panic!("the stand-in can suspend only ARM code"),
        }
    }

    fn call_native(&mut self, entry: u32, data: u32, system: &mut System) {
        assert!(system.is_arm(), "a 68k Palm has no PceNativeCall");
        // r9 points just above the address of the hardware layer's table of functions.
        let table = system.memory.allocate(Heap::System, 0x300);
        let table = system.memory.chunk(table).address;
        system.memory.write(table, &table.to_le_bytes());
        system
            .memory
            .write(table + 0x2E8, &INVALIDATE_INSTRUCTION_CACHE.to_le_bytes());

        let mut cpu = Cpu::new();
        const USER_MODE: u32 = 0x10;
        cpu.reg_set(Mode::User, CPSR, USER_MODE);
        (3..13).for_each(|it| cpu.reg_set(Mode::User, it, RUBBISH + u32::from(it)));
        let given = [
            (0, EMULATOR_STATE),
            (1, data),
            (2, CALL_68K),
            (9, table + 4),
            (SP, stack(system)),
            (LR, RETURN),
            (PC, entry),
        ];
        given
            .into_iter()
            .for_each(|(it, value)| cpu.reg_set(Mode::User, it, value));
        system.memory.enter_native_code();
        self.arm = Some((cpu, kept_by_arm(&cpu)));
    }

    /// Runs the ARM code, and returns true if it has returned.
    fn run_arm(&mut self, system: &mut System) -> bool {
        let (cpu, kept) = self.arm.as_mut().expect("it is running");
        let (mut steps, mut events_asked) = (0, system.events_asked);
        loop {
            let register = |it| cpu.reg_get(Mode::User, it);
            let result = match register(PC) {
                RETURN => break,
                entry @ (CALL_68K | INVALIDATE_INSTRUCTION_CACHE) => {
                    let [.., r9, _, _, stack] = kept[..] else {
                        unreachable!()
                    };
                    assert_eq!(register(9), r9, "the system needs its own r9");
                    let depth = stack.wrapping_sub(register(SP));
                    assert!(depth < 256, "the system needs its own stack");
                    if entry == INVALIDATE_INSTRUCTION_CACHE {
                        system.memory.invalidate_instruction_cache();
                        RUBBISH
                    } else if let Some(result) = call_68k([0, 1, 2, 3].map(register), system) {
                        result
                    } else {
                        return false;
                    }
                }
                address => {
                    assert!(
                        cpu.step(&mut system.memory),
                        "ARMv4T has no instruction like that at {address:#x}"
                    );
                    steps += 1;
                    assert!(steps < MAX_INSTRUCTIONS, "it has hung, near {address:#x}");
                    continue;
                }
            };
            if system.events_asked > events_asked {
                (steps, events_asked) = (0, system.events_asked);
            }
            let returns = [
                (0, result),
                (1, RUBBISH),
                (2, RUBBISH),
                (3, RUBBISH),
                (12, RUBBISH),
                (PC, register(LR)),
            ];
            returns
                .into_iter()
                .for_each(|(it, value)| cpu.reg_set(Mode::User, it, value));
        }
        assert_eq!(kept_by_arm(cpu), *kept, "the ARM code lost a register");
        self.arm = None;
        true
    }
}

/// Calls a trap. Returns `None` if the application must wait and make the call again later.
fn call_68k([state, trap, stack, size]: [u32; 4], system: &mut System) -> Option<u32> {
    const WANT_A0: u32 = 1 << 28;
    assert_eq!(state, EMULATOR_STATE);
    assert!(trap <= 0xFFF, "{trap:#x} is no trap's number");
    let mut arguments = Arguments::at(stack);
    let result = match (
        system.trap(0xA000 | trap as u16, &mut arguments),
        size & WANT_A0 != 0,
    ) {
        (Outcome::Suspended, _) => return None,
        (Outcome::Number(result), false) | (Outcome::Pointer(result), true) => result,
        _ => RUBBISH,
    };
    assert_eq!(
        arguments.address - stack,
        size & !WANT_A0,
        "the size of trap {trap:#x}'s arguments"
    );
    Some(result)
}
