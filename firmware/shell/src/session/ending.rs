//! The last picture of a game that has ended, which stays uncovered until the player has seen enough of it.

use embedded_graphics::prelude::*;
use palmetto_os::{Canvas, Event, Os, TextStyle, Ticks, fonts, tables::ObjectId};

use super::{Session, Stage, result::Placing};
use crate::ids;

/// How long input is ignored, since the player may still be tapping.
const UNSKIPPABLE: Ticks = Ticks::from_millis(1500);
/// When the result comes by itself, so that a script need only wait for it.
const LONGEST: Ticks = Ticks::from_seconds(20);

#[derive(Clone, Copy)]
pub(crate) struct Ending {
    /// The game's gadget that says how to go on.
    pub(crate) caption: ObjectId,
    placing: Option<Placing>,
    age: Ticks,
}

impl Ending {
    pub(crate) fn next_tick(self) -> Ticks {
        (if self.can_skip() {
            LONGEST
        } else {
            UNSKIPPABLE
        }) - self.age
    }

    pub(crate) fn draw_caption(self, canvas: &mut Canvas) {
        if self.can_skip() {
            let area = canvas.bounding_box();
            let corner = area.top_left + Point::new(area.size.width as i32, 1);
            let style = TextStyle::new(&fonts::STANDARD).right_aligned();
            canvas.text(ids::strings::GO_ON_HINT, corner, style);
        }
    }

    fn can_skip(self) -> bool {
        self.age >= UNSKIPPABLE
    }
}

impl Session<'_> {
    pub(super) fn show_ending(&mut self, caption: ObjectId, placing: Option<Placing>, os: &mut Os) {
        // A host stores the result only once no form is in play. The buttons stay captured.
        os.set_in_play(false);
        os.set_title(ids::strings::GAME_OVER_TITLE);
        os.invalidate_gadget(caption);
        os.play(super::result::GAME_OVER);
        self.state.stage = Stage::Ending(Ending {
            caption,
            placing,
            age: Ticks::ZERO,
        });
    }

    pub(super) fn handle_in_ending(&mut self, event: Event, ending: Ending, os: &mut Os) {
        match event {
            // The alert opens a tick later. The os then takes it for an interruption, and protects its buttons
            // from a player who taps on.
            Event::PenDown(..) | Event::KeyDown(_) | Event::Char(_) | Event::Back
                if ending.can_skip() =>
            {
                let age = LONGEST - Ticks::ONE;
                self.state.stage = Stage::Ending(Ending { age, ..ending });
            }
            Event::Command(ids::END_ITEM) => self.leave_ending(ending, os),
            Event::Paused | Event::Resumed => os.invalidate_gadget(ids::FIELD),
            _ => {}
        }
    }

    pub(super) fn advance_ending(&mut self, elapsed: Ticks, before: Ending, os: &mut Os) {
        self.game.advance(elapsed, os);
        let age = before.age + elapsed;
        let ending = Ending { age, ..before };
        self.state.stage = Stage::Ending(ending);
        if age >= LONGEST {
            self.leave_ending(ending, os);
        } else if ending.can_skip() != before.can_skip() {
            os.invalidate_gadget(ending.caption);
        }
    }

    fn leave_ending(&mut self, ending: Ending, os: &mut Os) {
        // A game may look different while a dialog pauses it.
        os.invalidate_gadget(ids::FIELD);
        os.invalidate_gadget(ending.caption);
        self.announce(ending.placing, &[], os);
    }
}
