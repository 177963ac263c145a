//! The moves of a contest's try, from which a judge's device plays the try again.

use heapless::Vec;
use palmetto_os::Ticks;
use palmetto_shell::contest::{Foul, MAX_MOVES_SIZE};
use serde::{Deserialize, Serialize};

use super::{Change, Round, Stroke, options::Options};
use crate::attractor::geometry::{
    screen::ScreenPos,
    space::{FLOOR, Turn},
};

/// More strokes than the rules allow in the longest possible game.
pub(crate) const MAX_MOVES: usize = 256;
/// A game that is shorter than this has no result.
pub(crate) const SHORTEST_GAME: Ticks = Ticks::from_seconds(1);
/// The most bytes that postcard takes for [`Moves`] with the time of its end: a time has three bytes at most.
pub(crate) const MAX_SIZE: usize = 16 + MAX_MOVES * 11;
const _: () = assert!(MAX_SIZE <= MAX_MOVES_SIZE);

/// A stroke that placed or moved an attractor, or moved a pitfall.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Move {
    /// When and where the pen came down, and the angle that the world was turned to.
    pub(crate) began: Ticks,
    pub(crate) from: ScreenPos,
    pub(crate) angle: u8,
    /// When and where the pen lifted.
    pub(crate) ended: Ticks,
    pub(crate) to: ScreenPos,
}

/// All that decides a try, besides its contest.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Moves {
    /// The seed of the player's own random numbers.
    pub(crate) seed: u64,
    pub(crate) strokes: Vec<Move, MAX_MOVES>,
}

impl Moves {
    /// Plays the try until the time `end`, when it was lost or the player ended it. Every move must be one
    /// that a player could make, and that the rules then accept.
    pub(crate) fn replay(
        &self,
        end: Ticks,
        options: Options,
        hazard_seed: u64,
    ) -> Result<Round, Foul> {
        let mut round = Round::new(options, self.seed, hazard_seed);
        round.place_seed_point_at_random(&mut |_| {});
        for stroke in &self.strokes {
            if !stroke.is_possible(round.is_3d()) {
                return Err(Foul);
            }
            advance_to(stroke.began, &mut round)?;
            let grab = round
                .grab(stroke.from, Turn::new(stroke.angle))
                .ok_or(Foul)?;
            advance_to(stroke.ended, &mut round)?;
            let (mut is_accepted, at) = (false, stroke.to);
            round.end_stroke(Stroke { grab, at }, &mut |change| {
                is_accepted |= matches!(change, Change::Placed)
            });
            if !is_accepted || round.is_lost() {
                return Err(Foul);
            }
        }
        advance_to(end, &mut round)?;
        (end >= SHORTEST_GAME).then_some(round).ok_or(Foul)
    }
}

impl Move {
    /// Whether a pen on the field could have made this stroke.
    fn is_possible(&self, is_3d: bool) -> bool {
        let is_on_field =
            |at: ScreenPos| at == ScreenPos::nearest(at.point()) && (!is_3d || at.y <= FLOOR);
        is_on_field(self.from) && is_on_field(self.to) && (is_3d || self.angle == 0)
    }
}

/// Fails if `time` has passed already, or if the game is lost before then.
fn advance_to(time: Ticks, round: &mut Round) -> Result<(), Foul> {
    round.advance(time - round.time, &mut |_| {});
    (round.time == time).then_some(()).ok_or(Foul)
}

#[cfg(test)]
mod tests {
    use super::{
        super::{Score, score, tuning::*},
        *,
    };

    fn tap(seconds: u32, x: u8, y: u8) -> Move {
        let (time, at) = (Ticks::from_seconds(seconds), ScreenPos::new(x, y));
        Move {
            began: time,
            from: at,
            angle: 0,
            ended: time,
            to: at,
        }
    }

    fn replay(strokes: &[Move], seconds: u32) -> Result<Ticks, Foul> {
        let moves = Moves {
            seed: 1,
            strokes: Vec::from_slice(strokes).unwrap(),
        };
        moves
            .replay(Ticks::from_seconds(seconds), Options::CLASSIC, 7)
            .map(|round| round.time)
    }

    #[test]
    fn triangle_outlasts_an_empty_field() {
        assert_eq!(replay(&[], 45), Err(Foul));
        let triangle = [tap(1, 80, 20), tap(2, 5, 150), tap(3, 155, 150)];
        assert_eq!(replay(&triangle, 45), Ok(Ticks::from_seconds(45)));
    }

    #[test]
    fn moves_that_no_player_could_make_are_fouls() {
        let eleven: std::vec::Vec<_> = (0..11).map(|index| tap(1, 10 + 13 * index, 50)).collect();
        assert!(replay(&eleven[..10], 5).is_ok());
        for strokes in [
            &eleven[..],
            &[tap(2, 50, 50), tap(1, 90, 90)],
            &[tap(1, 200, 50)],
            &[tap(1, 50, 5)],
            &[tap(9, 50, 50)],
            &[Move {
                angle: 9,
                ..tap(1, 50, 50)
            }],
        ] {
            assert_eq!(replay(strokes, 5), Err(Foul), "{strokes:?}");
        }
    }

    #[test]
    fn longest_possible_game_has_room_for_its_moves() {
        // The whole field is enclosed, every pitfall is trapped, and every other moment is a speed-up.
        let (mut score, mut age) = (Score::FIRST, 0);
        while score.points() > 0 {
            age += 1;
            let pace = if age % 2 == 0 { SPEED_UP_PACE } else { 1 };
            let drains = score::is_small(u32::MAX, age);
            score.beat(score::FIELD_AREA, drains, pace);
            if !drains && age % PAY_INTERVAL == 0 {
                score.pay(score::FIELD_AREA, MAX_PITFALLS as u32 * pace);
            }
        }
        let strokes =
            (age / PLACEMENT_WINDOW + 1) as usize * PLACEMENTS + (age / MOVE_TIME) as usize;
        assert!(strokes <= MAX_MOVES, "{strokes} strokes in {age} beats");
    }
}
