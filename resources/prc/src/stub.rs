//! The 68k code with which Palm OS starts an application. It copies the ARM code into memory and calls it.
//!
//! The stub keeps all its variables in its stack frame, and so saves no register and has no
//! globals.

use m68000::{
    addressing_modes::AddressingMode::{self, Ard, Ari, Ariwd, Ariwpr, Drd, Immediate},
    assembler as asm,
    assembler::Condition::{self, EQ, NE},
    instruction::Size::{self, Long, Word},
};
use palmetto_rc::palm::Resource;
use palmetto_tables::AlertId;

use crate::{CODE_TYPE, Image, PIECE_SIZE, ids};

const MEM_CHUNK_NEW: u16 = 0xA011;
const MEM_CHUNK_FREE: u16 = 0xA012;
const MEM_HANDLE_LOCK: u16 = 0xA021;
const MEM_HANDLE_UNLOCK: u16 = 0xA022;
const MEM_MOVE: u16 = 0xA026;
const DM_GET_1_RESOURCE: u16 = 0xA060;
const DM_RELEASE_RESOURCE: u16 = 0xA061;
const SYS_APP_STARTUP: u16 = 0xA08F;
const SYS_APP_EXIT: u16 = 0xA090;
const FRM_ALERT: u16 = 0xA192;
const FTR_GET: u16 = 0xA27B;
const PCE_NATIVE_CALL: u16 = 0xA45A;

const D0: AddressingMode = Drd(0);
const A0: AddressingMode = Ard(0);
const FRAME: u8 = 6;
const STACK: u8 = 7;

/// The stub's variables: 32-bit values in its stack frame.
const APP_INFO: AddressingMode = Ariwd(FRAME, -4);
const OLD_GLOBALS: AddressingMode = Ariwd(FRAME, -8);
const GLOBALS: AddressingMode = Ariwd(FRAME, -12);
const PROCESSOR: AddressingMode = Ariwd(FRAME, -16);
const CHUNK: AddressingMode = Ariwd(FRAME, -20);
/// The chunk's first address that is a multiple of 8.
const COPY: AddressingMode = Ariwd(FRAME, -24);
/// The handle of the piece of code that is being copied, and its address while it is locked.
const PIECE: AddressingMode = Ariwd(FRAME, -28);
const LOCKED_PIECE: AddressingMode = Ariwd(FRAME, -32);
const FRAME_SIZE: i16 = 32;

type Code = Vec<u16>;

/// The two `code` resources: 0 tells the system how much memory to set aside for globals, and 1 is
/// the stub.
pub(crate) fn resources(image: &Image) -> Vec<Resource> {
    // The bytes of globals above and below register A5, the jump table's size and offset, and the
    // table's one entry, as any 68k app has them.
    let globals = [40_u32, 0, 8, 32, 0x3F3C, 0x0001_A9F0].map(u32::to_be_bytes);
    let code = start(image).into_iter().flat_map(u16::to_be_bytes);
    vec![
        Resource::new(*b"code", 0, globals.concat()),
        Resource::new(*b"code", 1, code.collect()),
    ]
}

fn start(image: &Image) -> Code {
    let started = [
        // The launch code is the first word of the app's info. Only 0, a normal launch, concerns us.
        asm::movea(Long, 0, APP_INFO),
        asm::tst(Word, Ari(0)),
        unless(NE, on_arm(with_memory(image))),
        trap(
            SYS_APP_EXIT,
            &[value(APP_INFO), value(OLD_GLOBALS), value(GLOBALS)],
        ),
    ];
    [
        asm::link(FRAME, -FRAME_SIZE).to_vec(),
        trap(
            SYS_APP_STARTUP,
            &[address(APP_INFO), address(OLD_GLOBALS), address(GLOBALS)],
        ),
        asm::tst(Word, D0),
        unless(NE, started.concat()),
        vec![asm::moveq(0, 0), asm::unlk(FRAME), asm::rts()],
    ]
    .concat()
}

fn on_arm(code: Code) -> Code {
    const PROCESSOR_ID: u16 = 2;
    const ANY_ARM: u32 = 0x00F0_0000;
    [
        // The oldest Palms have no processor feature, and leave this variable at zero.
        asm::clr(Long, PROCESSOR),
        trap(
            FTR_GET,
            &[
                long(u32::from_be_bytes(*b"psys")),
                word(PROCESSOR_ID),
                address(PROCESSOR),
            ],
        ),
        asm::andi(Long, PROCESSOR, ANY_ARM),
        or_alert(code, ids::NEEDS_ARM_ALERT),
    ]
    .concat()
}

fn with_memory(image: &Image) -> Code {
    const DYNAMIC_HEAP: u16 = 0;
    const LARGE_AND_FIXED: u16 = 0x1200;
    let run = [
        asm::r#move(Long, D0, CHUNK),
        asm::addq(7, Long, D0),
        asm::andi(Long, D0, !7),
        asm::r#move(Long, COPY, D0),
        copy_and_call(image),
        trap(MEM_CHUNK_FREE, &[value(CHUNK)]),
    ];
    [
        trap(
            MEM_CHUNK_NEW,
            &[
                word(DYNAMIC_HEAP),
                long(image.memory + 7),
                word(LARGE_AND_FIXED),
            ],
        ),
        asm::r#move(Long, CHUNK, A0),
        or_alert(run.concat(), ids::NO_MEMORY_ALERT),
    ]
    .concat()
}

/// Copies each piece of the ARM code into memory, and calls the code. The first piece is copied
/// last and stays locked, because the ARM code's entry point runs from that resource and not from
/// the copy.
fn copy_and_call(image: &Image) -> Code {
    let release = [
        trap(MEM_HANDLE_UNLOCK, &[value(PIECE)]),
        trap(DM_RELEASE_RESOURCE, &[value(PIECE)]),
    ]
    .concat();
    let mut code = Code::new();
    for (id, piece) in (0..).zip(image.bytes.chunks(PIECE_SIZE)) {
        let mut copy = [
            trap(MEM_HANDLE_LOCK, &[value(PIECE)]),
            asm::r#move(Long, LOCKED_PIECE, A0),
            asm::r#move(Long, D0, COPY),
            asm::addi(Long, D0, u32::from(id) * PIECE_SIZE as u32),
            trap(
                MEM_MOVE,
                &[value(D0), value(LOCKED_PIECE), long(piece.len() as u32)],
            ),
        ]
        .concat();
        if id == 0 {
            copy.extend(trap(PCE_NATIVE_CALL, &[value(LOCKED_PIECE), value(COPY)]));
        }
        // Getting a resource can run out of memory too, on a Palm that keeps its data in flash.
        code = [
            trap(
                DM_GET_1_RESOURCE,
                &[long(u32::from_be_bytes(CODE_TYPE)), word(id)],
            ),
            asm::r#move(Long, PIECE, A0),
            or_alert([copy, release.clone(), code].concat(), ids::NO_MEMORY_ALERT),
        ]
        .concat();
    }
    code
}

/// Skips `code` if the condition holds.
fn unless(condition: Condition, code: Code) -> Code {
    [asm::bcc(condition, distance_over(&code)), code].concat()
}

/// Runs `code`, or shows an alert if the last result was zero.
fn or_alert(code: Code, alert: AlertId) -> Code {
    let alert = trap(FRM_ALERT, &[word(alert.0)]);
    [
        unless(EQ, [code, asm::bra(distance_over(&alert))].concat()),
        alert,
    ]
    .concat()
}

/// The displacement of a branch that skips `code`. A displacement counts from the end of the
/// branch's first word, and one too large for a byte adds a second word to the branch.
fn distance_over(code: &Code) -> i16 {
    let bytes = i16::try_from(2 * code.len() + 2).expect("an image has few pieces");
    if bytes - 2 <= i8::MAX.into() {
        bytes - 2
    } else {
        bytes
    }
}

/// The code that pushes an argument, and its size.
struct Argument(Code, Size);

fn trap(number: u16, arguments: &[Argument]) -> Code {
    let size = arguments.iter().map(|it| it.1 as i16).sum();
    let pushes = arguments.iter().rev().flat_map(|it| it.0.clone());
    pushes
        .chain([asm::trap(15), number])
        .chain(asm::lea(STACK, Ariwd(STACK, size)))
        .collect()
}

fn word(word: u16) -> Argument {
    Argument(
        asm::r#move(Word, Ariwpr(STACK), Immediate(word.into())),
        Word,
    )
}

fn long(long: u32) -> Argument {
    value(Immediate(long))
}

fn value(place: AddressingMode) -> Argument {
    Argument(asm::r#move(Long, Ariwpr(STACK), place), Long)
}

fn address(place: AddressingMode) -> Argument {
    Argument(asm::pea(place), Long)
}
