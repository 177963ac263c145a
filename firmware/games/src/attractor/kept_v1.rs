//! Reads a game of Attractor that was kept in [version 1](crate::kept_v1). The points that follow
//! these fields have the same bytes in every version.

use palmetto_os::Word;

use super::{
    field::pointer::Pointer,
    geometry::{
        screen::ScreenPos,
        space::{FineWorldPos, Turn, WorldPos},
    },
    modes::scored::{
        Kept,
        view::{
            Feedback,
            effects::{Effects, Mark, MarkKind, Number},
        },
    },
    rules::{
        Allowance, Attractors, Footing, Hazards, Pitfall, Round, Score,
        chaos::{Target, Walker},
        options::Options,
        tuning::MOVE_TIME,
    },
};
use crate::kept_v1::Reader;

pub(super) fn game(from: &mut Reader) -> Kept {
    Kept {
        contest: Word::from_codes(&from.array::<_, 10>(Reader::u8)),
        round: round(from),
        pointer: pointer(from),
        feedback: feedback(from),
    }
}

fn round(from: &mut Reader) -> Round {
    Round {
        options: Options(from.u8()),
        time: from.ticks(),
        score: Score {
            fixed_points: from.u32(),
            highest: from.u32(),
            beats_since_hit: from.u32(),
            untallied: from.i32(),
        },
        attractors: Attractors {
            targets: from.array::<_, 21>(target),
            lives: from.array::<_, 21>(Reader::u16),
        },
        allowance: Allowance(from.array::<_, 10>(Reader::u16)),
        hazards: Hazards {
            pitfalls: from.list(pitfall),
            until_pitfall: from.u32(),
            serial: from.u8(),
            speed_up: from.bool(),
            until_pace_changes: from.u32(),
            random: from.random(),
        },
        walker: from.option(walker),
        points: from.u32(),
        hits: from.u32(),
        hull_size: from.u32(),
        clean_beats: from.u32().min(MOVE_TIME),
        age: from.u32(),
        until_beat: from.ticks(),
        until_point: from.ticks(),
        random: from.random(),
    }
}

fn target(from: &mut Reader) -> Target {
    Target {
        at: world_pos(from),
        weight: from.u8(),
    }
}

fn pitfall(from: &mut Reader) -> Pitfall {
    Pitfall {
        serial: from.u8(),
        center: world_pos(from),
        radius: from.u8(),
        shape: from.list(screen_pos),
        warning: from.u16(),
        life: from.u16(),
        footing: Footing::default(),
    }
}

fn walker(from: &mut Reader) -> Walker {
    Walker {
        position: FineWorldPos([from.i32(), from.i32(), from.i32()]),
        last_target: from.u8(),
    }
}

fn pointer(from: &mut Reader) -> Pointer {
    let (crosshair, angle) = (from.option(screen_pos), from.u8());
    let mut pointer = Pointer::new(from.bool());
    (pointer.crosshair, pointer.turn) = (crosshair, Turn::new(angle));
    pointer
}

fn feedback(from: &mut Reader) -> Feedback {
    let (marks, numbers) = (from.list(mark), from.list(number));
    let _copy_of_pointers_angle = from.u8();
    Feedback {
        effects: Effects { marks, numbers },
        hit: from.u8(),
        refusal: from.u8(),
        speed_up: from.u8(),
        earned_move: from.u8(),
        first_hit: from.u8(),
        tallies: from.u8(),
        is_novice: from.bool(),
        explains_hit: from.bool(),
        ..Feedback::default()
    }
}

fn mark(from: &mut Reader) -> Mark {
    Mark {
        kind: from.one_of([MarkKind::Hit, MarkKind::Refusal, MarkKind::Vanishing]),
        at: screen_pos(from),
        beats_left: from.u8(),
    }
}

fn number(from: &mut Reader) -> Number {
    let mut number = Number {
        amount: from.i32(),
        is_pay: false,
        corner: screen_pos(from),
        width: 0,
        beats_left: 0,
    };
    let _width_and_height = from.u16();
    (number.width, number.beats_left) = (number.measure(), from.u8());
    number
}

fn screen_pos(from: &mut Reader) -> ScreenPos {
    ScreenPos::new(from.u8(), from.u8())
}

fn world_pos(from: &mut Reader) -> WorldPos {
    WorldPos::new(from.i8(), from.i8(), from.i8())
}
