//! What kind of scored game is played: its options, or the contest that fixes them. Each kind has a
//! leaderboard of its own.

use core::fmt::{self, Display, Write};

use palmetto_os::{Leaderboard, Word};

use crate::attractor::rules::options::Options;

/// The options of a contest whose code ends in 0, 1, 2 and so on.
const BY_LAST_DIGIT: [Options; 10] = [
    Options::CLASSIC,
    Options::CLASSIC,
    Options::TWO_THIRDS,
    Options::THREE_D,
    Options::NO_REPEAT,
    Options::WEIGHTS,
    Options::GOLDEN,
    Options::THREE_D.with(Options::TWO_THIRDS),
    Options::THREE_D.with(Options::NO_REPEAT),
    Options::WEIGHTS.with(Options::NO_REPEAT),
];

/// The first slot of the boards of options, of short codes and of all other codes. A short code is
/// up to six letters and digits, which its slot spells in base 37. The others are hashed.
pub(super) const OPTION_BOARDS: u32 = 64;
const SHORT_CODE_BOARDS: u32 = 256;
const HASHED_BOARDS: u32 = 3 << 30;
const BASE: u32 = 37;
const SHORT_CODE: usize = 6;
pub(crate) const FIRST_CONTEST: Leaderboard = Leaderboard(SHORT_CODE_BOARDS);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kind {
    pub(crate) options: Options,
    /// In capitals.
    pub(crate) contest: Option<Word>,
    pub(crate) board: Leaderboard,
}

impl Kind {
    pub(crate) const CLASSIC: Self = Self::of_options(Options::CLASSIC);

    pub(crate) const fn of_options(options: Options) -> Self {
        Self {
            options,
            contest: None,
            board: Leaderboard(OPTION_BOARDS + options.0 as u32),
        }
    }

    /// The code must be in capitals. An empty one names no contest.
    pub(crate) fn of_contest(contest: Word) -> Option<Self> {
        let code = contest.codes();
        let last_digit = code.last()?.wrapping_sub(b'0');
        let (mut spelling, mut hash) = (0_u32, 0x811C_9DC5_u32);
        let mut is_short = code.len() <= SHORT_CODE;
        for &letter in code {
            let digit = char::from(letter).to_digit(BASE - 1);
            is_short &= digit.is_some();
            spelling = spelling
                .wrapping_mul(BASE)
                .wrapping_add(digit.unwrap_or(0) + 1);
            hash = (hash ^ u32::from(letter)).wrapping_mul(0x0100_0193); // FNV-1a.
        }
        Some(Self {
            options: *BY_LAST_DIGIT
                .get(usize::from(last_digit))
                .unwrap_or(&Options::CLASSIC),
            contest: Some(contest),
            board: Leaderboard(if is_short {
                SHORT_CODE_BOARDS + spelling
            } else {
                HASHED_BOARDS | hash
            }),
        })
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.board == Self::CLASSIC.board
    }

    /// The seed of the pitfalls and speed-ups, if a contest fixes it.
    pub(crate) fn hazard_seed(&self) -> Option<u64> {
        self.contest.map(|_| self.board.0.into())
    }
}

/// Names the leaderboard of a set of options.
pub(crate) fn name_board(board: Leaderboard, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    Options(board.0.wrapping_sub(OPTION_BOARDS) as u8).fmt(out)
}

pub(crate) fn spelled_code(board: Leaderboard) -> Option<Word> {
    let spelling = board.0.checked_sub(SHORT_CODE_BOARDS)?;
    (board.0 < HASHED_BOARDS).then(|| Word::new(Spelling(spelling)))
}

struct Spelling(u32);

impl Display for Spelling {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        spell(self.0, out)
    }
}

fn spell(spelling: u32, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    if spelling >= BASE {
        spell(spelling / BASE, out)?;
    }
    let digit = (spelling % BASE) as u8;
    out.write_char(char::from(
        digit + if digit > 10 { b'A' - 11 } else { b'0' - 1 },
    ))
}

#[cfg(test)]
mod tests {
    use std::{collections::BTreeSet, string::ToString};

    use palmetto_os::{TextStyle, fonts};

    use super::*;

    fn contest(code: &str) -> Kind {
        Kind::of_contest(Word::new(code).capitals()).unwrap()
    }

    struct Name(Leaderboard);

    impl Display for Name {
        fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            name_board(self.0, out)
        }
    }

    #[test]
    fn codes_ignore_letter_case() {
        assert_eq!(contest("Friday"), contest("fRIDAY"));
        assert_eq!(contest("café club"), contest("CAFÉ CLUB"));
        assert_eq!(contest("šum œÿ"), contest("ŠUM ŒŸ"));
        assert_eq!(Kind::of_contest(Word::new("")), None);
    }

    #[test]
    fn each_code_and_each_set_of_options_has_its_own_board() {
        let codes = [
            "0", "00", "A", "A0", "0A", "A-", "A+", "ZZZZZZ", "ZZZZZZZ", "ZZZZZZY",
        ];
        let options = (0..=Options::ALL.0).map(|bits| Kind::of_options(Options(bits)));
        let slots: BTreeSet<_> = options
            .chain(codes.map(contest))
            .map(|it| it.board.0)
            .collect();
        assert_eq!(slots.len(), 32 + codes.len());
    }

    #[test]
    fn boards_keep_their_slots() {
        let kinds = [Kind::CLASSIC, contest("A1"), contest("tournament")];
        assert_eq!(kinds.map(|it| it.board.0), [64, 665, 3_471_743_474]);
    }

    #[test]
    fn a_board_is_named_from_its_slot_alone_and_the_name_fits() {
        assert_eq!(spelled_code(contest("z09a").board), Some(Word::new("Z09A")));
        let longest = Name(Kind::of_options(Options(15)).board);
        assert_eq!(longest.to_string(), "3D weight no-rep .618");
        assert!(TextStyle::new(&fonts::STANDARD).width(&longest) <= 95);
    }
}
