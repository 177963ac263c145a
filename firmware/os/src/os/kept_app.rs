//! Remembers which app was in front with a kept state, so that the next start can return to it.

use heapless::Vec;

use super::Os;
use crate::KeptState;

/// The note is itself a kept state, the launcher's. So it is stored in the same write as the app's state,
/// and no import takes it to another device. It holds the app's slot, then the app's name.
const OWNER: &str = "launcher";
const NOTE: KeptState = KeptState(0);
/// An app with a longer name than fits is not returned to.
const MAX_NOTE_SIZE: usize = 68;

impl<'a> Os<'a> {
    /// Notes that the app in front has kept a state in `slot`.
    pub(super) fn note_kept_app(&mut self, slot: KeptState) {
        let (name, slot) = (self.app_name(), slot.0.to_le_bytes());
        let mut note = Vec::<u8, MAX_NOTE_SIZE>::from_array(slot);
        if note.extend_from_slice(name.as_bytes()).is_ok()
            && self
                .store
                .kept(OWNER, NOTE)
                .is_none_or(|old| old.state != &*note)
        {
            // A full save is not worth an alert here: the next start merely shows the launcher.
            _ = self.store.keep(OWNER, NOTE, None, &note, 0);
        }
    }

    /// Drops the note, unless it names the app in front.
    pub(crate) fn forget_other_kept_app(&mut self) {
        if let Some(note) = self.store.kept(OWNER, NOTE)
            && note.state.get(size_of::<u32>()..) != Some(self.app_name().as_bytes())
        {
            self.store.drop_kept(OWNER, NOTE, note.ticket);
        }
    }

    /// The name of the noted app, if it is installed and its activity has not ended.
    pub(crate) fn kept_app(&self) -> Option<&'a str> {
        let (slot, name) = self.store.kept(OWNER, NOTE)?.state.split_first_chunk()?;
        let mut names = self.manifests.iter().map(|app| app.name);
        let app = names.find(|app| app.as_bytes() == name)?;
        let kept = self.store.kept(app, KeptState(u32::from_le_bytes(*slot)));
        kept.map(|_| app)
    }
}
