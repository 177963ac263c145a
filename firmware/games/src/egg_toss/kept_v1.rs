//! Reads a game of Egg Toss that was kept in [version 1](crate::kept_v1).

use palmetto_os::Ticks;

use super::{
    acts::MAX_VOLLEY,
    flight::Flight,
    marks::{Marks, Popup, Splat},
    rules::{Effort, Egg, EggKind, Round},
    sprite::Sprite,
    tuning::ENTRY_HEIGHTS,
    view::Animation,
};
use crate::kept_v1::Reader;

const KINDS: [EggKind; 3] = [EggKind::Plain, EggKind::Golden, EggKind::Rotten];

pub(super) fn game(from: &mut Reader) -> (Round, Animation) {
    let round = Round {
        score: from.i32(),
        top_score: from.u32(),
        level: from.i32(),
        catches: from.i32(),
        eggs: from.array::<_, 17>(|from| from.option(egg)),
        // Eggs could enter higher then.
        next_height: from.i32().min(ENTRY_HEIGHTS.end - 1),
        bar_middle: from.i32(),
        countdown: from.ticks(),
        thrown: from.u32(),
        random: from.random(),
        // The game goes on at its level, from the first act.
        time: Ticks::ZERO,
        last_throw: Ticks::ZERO,
        volley: [None; MAX_VOLLEY - 1],
        stretch: Ticks::ZERO,
        effort: Effort::Played,
        has_juggled: false,
    };
    let animation = Animation {
        marks: Marks {
            popups: from.array::<_, 6>(|from| from.option(popup)),
            splats: from.array::<_, 4>(splat),
            splat_count: from.u8(),
        },
        spare_eggs: from.u32(),
        bird_y: from.i32(),
        clock: from.u8(),
        throw_pose: from.u8(),
        glad_face: from.u8(),
        refusal: from.u8(),
        new_level: from.u8(),
    };
    (round, animation)
}

fn egg(from: &mut Reader) -> Egg {
    Egg {
        id: from.u32(),
        flight: Flight {
            start_x: from.i32(),
            start_height: from.i32(),
            speed_right: from.i32(),
            speed_up: from.i32(),
            age: from.u16(),
            pace: from.u16(),
        },
        kind: from.one_of(KINDS),
        caught: from.bool(),
        mark: None,
    }
}

fn popup(from: &mut Reader) -> Popup {
    Popup {
        x: from.i16(),
        points: from.i16(),
        age: from.u8(),
    }
}

fn splat(from: &mut Reader) -> Splat {
    Splat {
        sprite: Sprite::HIDDEN,
        x: from.i16(),
        kind: from.one_of(KINDS),
        ticks_left: from.u8(),
    }
}
