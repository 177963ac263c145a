//! The journey that a game makes. Each act brings something new, and comes by the clock, so that a slow
//! player meets it as soon as a fast one.

use palmetto_os::Ticks;

use super::rules::EggKind;

pub(super) const ACT_LENGTH: Ticks = Ticks::from_millis(20_000);
/// The most eggs in a volley.
pub(super) const MAX_VOLLEY: usize = 6;

/// A backdrop, and the bird that throws there in its own way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Farm,
    Pond,
    Seaside,
    Woods,
    Snow,
    Moon,
}

/// Eggs that follow each other along one arc, to land in different places.
#[derive(Clone, Copy)]
pub(super) struct Volley {
    pub(super) eggs: usize,
    /// The steps of flight from one egg to the next. It is less than any throw takes.
    pub(super) gap: i32,
    /// Whether the eggs land in a row, and not to and fro.
    pub(super) in_a_row: bool,
}

impl Place {
    pub(super) fn volley(self) -> Option<Volley> {
        let (eggs, gap, in_a_row) = match self {
            Self::Farm | Self::Seaside => return None,
            Self::Pond => (2, 620, false),
            Self::Woods => (3, 600, false),
            Self::Snow => (5, 300, true),
            Self::Moon => (MAX_VOLLEY, 400, false),
        };
        Some(Volley {
            eggs,
            gap,
            in_a_row,
        })
    }

    /// How fast eggs fly here, in percent of the level's pace.
    pub(super) fn speed(self) -> i32 {
        match self {
            Self::Moon => 70,
            _ => 100,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Act {
    Farm,
    Pond,
    /// From here on, some of the birds' own throws are fast.
    Seaside,
    GoldenEggs,
    Woods,
    RottenEggs,
    Snow,
    SpottedEggs,
    Moon,
    GoldRush,
    /// Eggs come without a pause and land anywhere, until the game is lost.
    Storm,
}

impl Act {
    const ALL: [Self; 11] = [
        Self::Farm,
        Self::Pond,
        Self::Seaside,
        Self::GoldenEggs,
        Self::Woods,
        Self::RottenEggs,
        Self::Snow,
        Self::SpottedEggs,
        Self::Moon,
        Self::GoldRush,
        Self::Storm,
    ];

    /// The act after this much play.
    pub(super) fn at(time: Ticks) -> Self {
        let index = (time.0 / ACT_LENGTH.0) as usize;
        Self::ALL.get(index).copied().unwrap_or(Self::Storm)
    }

    pub(super) fn start(self) -> Ticks {
        Ticks(self as u32 * ACT_LENGTH.0)
    }

    pub(super) fn place(self) -> Place {
        match self {
            Self::Farm => Place::Farm,
            Self::Pond => Place::Pond,
            Self::Seaside | Self::GoldenEggs => Place::Seaside,
            Self::Woods | Self::RottenEggs => Place::Woods,
            Self::Snow | Self::SpottedEggs => Place::Snow,
            Self::Moon | Self::GoldRush | Self::Storm => Place::Moon,
        }
    }

    /// One in this many of the bird's single throws is fast.
    pub(super) fn odds_of_fast_throw(self) -> Option<i32> {
        match self.place() {
            Place::Farm | Place::Pond | Place::Moon => None,
            Place::Seaside => Some(3),
            Place::Woods | Place::Snow => Some(4),
        }
    }

    /// The kind of egg that the act announces. Its first throw has one.
    pub(super) fn featured_egg(self) -> Option<EggKind> {
        match self {
            Self::GoldenEggs | Self::GoldRush => Some(EggKind::Golden),
            Self::RottenEggs => Some(EggKind::Rotten),
            Self::SpottedEggs => Some(EggKind::Spotted),
            _ => None,
        }
    }

    /// One throw in this many has an egg of `kind`, if that kind has been introduced.
    pub(super) fn odds_of(self, kind: EggKind) -> Option<i32> {
        match kind {
            EggKind::Golden if self == Self::GoldRush => Some(2),
            EggKind::Golden if self >= Self::GoldenEggs => Some(8),
            EggKind::Rotten if self == Self::RottenEggs => Some(2),
            EggKind::Rotten if self > Self::RottenEggs => Some(5),
            EggKind::Spotted if self >= Self::SpottedEggs => Some(14),
            _ => None,
        }
    }
}
