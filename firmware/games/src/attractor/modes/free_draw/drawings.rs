//! Free Draw's saved drawings. Each is a record, so a merge keeps both versions of a drawing that two
//! windows have changed.

use palmetto_os::{Database, Os, RecordId, Setting};
use serde::{Deserialize, Serialize};

use super::layout::Layout;

const DRAWINGS: Database = Database::new(0);
/// The id of the drawing that was saved or shown last, which the next visit opens.
const LATEST: Setting<RecordId> = Setting::new(7);
/// The one [`Layout`] that releases up to b0415dd saved.
const RELEASED_LAYOUT: Setting = Setting(6);
/// Every field is made of single bytes, which postcard writes as they are.
const MAX_SIZE: usize = size_of::<Drawing>();

/// A record holds these fields in this order, with no version. Other fields need another database.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Drawing {
    pub(super) layout: Layout,
    /// The layout as it was before 3D was turned off.
    solid: Option<Layout>,
}

impl Drawing {
    pub(super) fn of_preset(preset: u8) -> Self {
        Self::of(Layout::of_preset(preset))
    }

    /// Whether the drawing has attractors, and they are not simply its preset's.
    pub(super) fn is_users_work(&self) -> bool {
        let layout = self.unchanged_solid().unwrap_or(self.layout);
        layout.targets.iter().any(|target| target.weight > 0)
            && layout.targets != Layout::of_preset(layout.preset).targets
    }

    /// Turning 3D back on restores the attractors' depth, unless they were changed while flat.
    pub(super) fn set_3d(&mut self, is_3d: bool) {
        let solid = self.unchanged_solid().filter(|_| is_3d);
        let Layout { targets, turn, .. } = solid.unwrap_or(self.layout.flattened());
        let layout = &mut self.layout;
        self.solid = layout.choices.is_3d.then_some(*layout);
        (layout.targets, layout.turn, layout.choices.is_3d) = (targets, turn, is_3d);
    }

    fn of(layout: Layout) -> Self {
        Self {
            layout,
            solid: None,
        }
    }

    fn unchanged_solid(&self) -> Option<Layout> {
        self.solid
            .filter(|solid| solid.flattened().targets == self.layout.targets)
    }

    fn read(id: RecordId, os: &Os) -> Option<Self> {
        let drawing: Self = postcard::from_bytes(DRAWINGS.get(os, id)?).ok()?;
        let is_possible =
            drawing.layout.is_possible() && drawing.solid.as_ref().is_none_or(Layout::is_possible);
        is_possible.then_some(drawing)
    }
}

/// The drawing that this window shows, as it was last read or written.
#[derive(Clone, Copy)]
pub(super) struct Saved {
    /// The drawing's record, unless it has none yet.
    id: Option<RecordId>,
    pub(super) drawing: Drawing,
}

impl Saved {
    /// A preset, which needs no record until it is changed.
    fn first_preset() -> Self {
        Self {
            id: None,
            drawing: Drawing::of_preset(0),
        }
    }

    /// The drawing that was saved or shown last, or the first preset if there is none.
    pub(super) fn latest(os: &mut Os) -> Self {
        let mut saved = Self::first_preset();
        let released = os.setting(RELEASED_LAYOUT);
        let released = released.and_then(|bytes| postcard::from_bytes(bytes).ok());
        if let Some(drawing) = released.filter(Layout::is_possible).map(Drawing::of) {
            if !Self::has_room(os) {
                return Self { id: None, drawing };
            }
            saved.update(drawing, os);
            os.remove_setting(RELEASED_LAYOUT);
            return saved;
        }
        os.setting(LATEST)
            .and_then(|id| Self::read(id, os))
            .or_else(|| saved.following(os))
            .unwrap_or(saved)
    }

    /// Whether any drawing is sure to fit in saved data.
    pub(super) fn has_room(os: &Os) -> bool {
        os.room_left() >= MAX_SIZE + 2 * Database::RECORD_OVERHEAD + size_of::<RecordId>()
    }

    /// Saves `drawing` in place of this drawing, and returns whether it fitted. An unchanged drawing is not
    /// written, so a window that merely shows a drawing never undoes another window's work.
    pub(super) fn update(&mut self, drawing: Drawing, os: &mut Os) -> bool {
        if drawing == self.drawing {
            return true;
        }
        // A version that this window has not shown must stay.
        let id = (self.id).filter(|&id| Drawing::read(id, os) == Some(self.drawing));
        self.write(id, drawing, os)
    }

    /// Saves `drawing` beside this drawing, which stays as it is, and returns whether it fitted.
    pub(super) fn add(&mut self, drawing: Drawing, os: &mut Os) -> bool {
        (self.id.is_some() || self.write(None, self.drawing, os)) && self.write(None, drawing, os)
    }

    /// Takes up what another window has made of the drawing.
    pub(super) fn reload(&mut self, os: &Os) {
        if let Some(saved) = self.id.and_then(|id| Self::read(id, os)) {
            *self = saved;
        }
    }

    /// Moves on to the next drawing, and returns whether there is another. A mere preset is deleted on the way.
    pub(super) fn go_to_next(&mut self, os: &mut Os) -> bool {
        let Some(next) = self.following(os) else {
            return false;
        };
        if let Some(id) = self.id
            && Drawing::read(id, os).is_some_and(|drawing| !drawing.is_users_work())
        {
            DRAWINGS.delete(os, id);
        }
        *self = next;
        self.mark_as_latest(os);
        true
    }

    /// The drawing after this drawing. The first comes after the last.
    fn following(&self, os: &Os) -> Option<Self> {
        let ids = || DRAWINGS.iter(os).map(|(id, _)| id);
        let later = ids().filter(|&id| Some(id) > self.id);
        let earlier = ids().filter(|&id| Some(id) < self.id);
        later.chain(earlier).find_map(|id| Self::read(id, os))
    }

    fn read(id: RecordId, os: &Os) -> Option<Self> {
        let drawing = Drawing::read(id, os)?;
        let id = Some(id);
        Some(Self { id, drawing })
    }

    /// With no `id`, the drawing gets a new record.
    fn write(&mut self, id: Option<RecordId>, drawing: Drawing, os: &mut Os) -> bool {
        let buffer = &mut [0; MAX_SIZE];
        let bytes = postcard::to_slice(&drawing, buffer)
            .unwrap_or_else(|_| unreachable!("`MAX_SIZE` holds any drawing"));
        let id = match id {
            Some(id) => DRAWINGS.set(os, id, bytes).then_some(id),
            None => DRAWINGS.add(os, bytes),
        };
        if id.is_some() {
            *self = Self { id, drawing };
            self.mark_as_latest(os);
        }
        id.is_some()
    }

    fn mark_as_latest(&self, os: &mut Os) {
        if let Some(id) = self.id {
            os.set_setting(LATEST, &id);
        }
    }
}
