//! Single values: best results, and settings.

use crate::{
    SaveError, Store,
    entry::{Key, Rule},
};

/// Names a best result, such as a high score: a number that only a better number replaces.
///
/// An app numbers its slots as it likes. Best results, settings, leaderboards and kept states share
/// those numbers, and a number must keep its meaning in every version of the app.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Record {
    slot: u32,
    rule: Rule,
}

impl Record {
    /// A best result in which less is better, such as a time.
    pub const fn lowest(slot: u32) -> Self {
        Self {
            slot,
            rule: Rule::LOWEST,
        }
    }

    /// A best result in which more is better, such as a score.
    pub const fn highest(slot: u32) -> Self {
        Self {
            slot,
            rule: Rule::HIGHEST,
        }
    }
}

/// Names a setting by its slot: a few bytes, of which the value that was set last counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Setting(pub u32);

/// Whether `value` is better than `old`, for a best result of this rule.
pub(crate) fn beats(rule: Rule, value: u32, old: u32) -> bool {
    match rule {
        Rule::LOWEST => value < old,
        _ => value > old,
    }
}

impl Store<'_> {
    /// The best value that has been submitted since the record was last cleared.
    pub fn record(&self, app: &str, record: Record) -> Option<u32> {
        self.log.get(Key::new(app, record.slot))?.number()
    }

    /// Keeps `value` if it beats the record, and returns whether it did.
    pub fn submit(&mut self, app: &str, record: Record, value: u32) -> Result<bool, SaveError> {
        let old = self.record(app, record);
        let is_better = old.is_none_or(|old| beats(record.rule, value, old));
        if is_better {
            self.change(
                Key::new(app, record.slot),
                record.rule,
                &value.to_le_bytes(),
            )?;
        }
        Ok(is_better)
    }

    /// Empties a record. Merging in a copy from before the clearing does not bring the value back.
    pub fn clear_record(&mut self, app: &str, record: Record) {
        self.erase(Key::new(app, record.slot));
    }

    /// The bytes of a setting, unless it was never set or has been removed.
    pub fn setting(&self, app: &str, setting: Setting) -> Option<&[u8]> {
        Some(self.log.get(Key::new(app, setting.0))?.value)
    }

    /// All of an app's settings, in the order of their slots.
    pub fn settings(&self, app: &str) -> impl Iterator<Item = (Setting, &[u8])> + use<'_> {
        self.log
            .entries_like(Key::new(app, 0))
            .filter(|entry| entry.rule == Rule::SETTING)
            .map(|entry| (Setting(entry.key.slot), entry.value))
    }

    /// Changes a setting. Giving it the value that it already has writes nothing.
    pub fn set_setting(
        &mut self,
        app: &str,
        setting: Setting,
        value: &[u8],
    ) -> Result<(), SaveError> {
        if self.setting(app, setting) == Some(value) {
            return Ok(());
        }
        self.change(Key::new(app, setting.0), Rule::SETTING, value)
    }

    /// Removes a setting, which frees its room.
    pub fn remove_setting(&mut self, app: &str, setting: Setting) {
        self.erase(Key::new(app, setting.0));
    }
}
