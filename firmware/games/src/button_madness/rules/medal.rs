//! The medals, and the times that win them.

use palmetto_os::Ticks;

use super::Length;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    /// The most whole seconds that win the medal. The tests in `bots.rs` show who can reach each.
    pub(crate) fn seconds(self, length: Length) -> u32 {
        let for_ten_forms = match self {
            Self::Bronze => 35,
            Self::Silver => 19,
            Self::Gold => 12,
        };
        for_ten_forms * u32::from(length.forms() / 10)
    }

    pub(crate) fn time(self, length: Length) -> Ticks {
        Ticks::from_seconds(self.seconds(length))
    }

    /// The best medal that `time` wins.
    pub(crate) fn won_by(time: Ticks, length: Length) -> Option<Self> {
        Self::ALL
            .into_iter()
            .rfind(|medal| time <= medal.time(length))
    }

    /// The least medal that `time` does not win. With no time, that is bronze.
    pub(crate) fn next_after(time: Option<Ticks>, length: Length) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|medal| time.is_none_or(|time| time > medal.time(length)))
    }
}
