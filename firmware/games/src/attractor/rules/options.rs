//! The optional rules, which a player turns on or a contest's code fixes.

use core::fmt::{self, Display};

use palmetto_os::tables::Text;
use serde::{Deserialize, Serialize};

use super::chaos::Rule;
use crate::attractor::ids::strings;

/// A set of optional rules, a bit for each. Saved data holds these bits, so their values never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Options(pub(crate) u8);

impl Options {
    pub(crate) const CLASSIC: Self = Self(0);
    pub(crate) const THREE_D: Self = Self(1);
    pub(crate) const WEIGHTS: Self = Self(2);
    pub(crate) const NO_REPEAT: Self = Self(4);
    pub(crate) const GOLDEN: Self = Self(8);
    pub(crate) const TWO_THIRDS: Self = Self(16);
    pub(crate) const ALL: Self = Self(31);

    /// Whether any option of `others` is in this set.
    pub(crate) const fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub(crate) const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) fn rule(self) -> Rule {
        let rule = if self.has(Self::TWO_THIRDS) {
            const { Rule::with_fraction(2, 3) }
        } else if self.has(Self::GOLDEN) {
            Rule::GOLDEN
        } else {
            Rule::CLASSIC
        };
        Rule {
            no_repeat: self.has(Self::NO_REPEAT),
            ..rule
        }
    }
}

impl Display for Options {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::CLASSIC {
            return strings::CLASSIC_NAME.fmt(out);
        }
        let mut gap = "";
        for (bit, name) in strings::OPTION_NAMES
            .0
            .split(|&code| code == b',')
            .enumerate()
        {
            if self.has(Self(1 << bit)) {
                out.write_str(core::mem::replace(&mut gap, " "))?;
                Text(name).fmt(out)?;
            }
        }
        Ok(())
    }
}
