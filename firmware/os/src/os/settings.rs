//! An app's single saved values.

use core::{any::type_name, marker::PhantomData};

use heapless::Vec;
use palmetto_store::{self as store, Store};

use super::Os;
use crate::{DIAGNOSES, Decode, Encode};

/// The most bytes that a typed setting can take. Writing one needs that much stack.
const MAX_SIZE: usize = 512;
/// From a slot whose bytes cannot be read to the slot that stands in for it. It is odd, so no slot comes twice,
/// and it is far from any round number, so that it does not lead to a slot of the app's own.
const STAND_IN_STEP: u32 = 0x9E37_79B9;

/// A value that has been read, and the bytes of any fields that a newer build has added to it.
type Saved<'o, V> = (V, &'o [u8]);

/// Names one saved value of type `T`, such as a count or a struct of options, which takes up to 512 bytes.
///
/// `T` is any type that a [`Database`](crate::Database) can hold, and gains fields in the same way. If two
/// windows change a setting, only one of the values stays, so work that must not be lost belongs in a database.
///
/// ```
/// use palmetto_os::{Os, Setting};
///
/// const VISITS: Setting<u32> = Setting::new(0);
///
/// fn count_a_visit(os: &mut Os) {
///     let visits = os.setting(VISITS).unwrap_or(0);
///     os.set_setting(VISITS, &(visits + 1));
/// }
/// ```
///
/// # Changing the type
///
/// Saved bytes that cannot be read as a `T` are never overwritten. They may be a newer build's variant, or a value
/// from before the type was changed. The setting then reads as `None`, with a warning in the log, and a value that
/// is set is saved beside those bytes. So each build goes on with the value that it can read.
/// [`Os::remove_setting`] removes all of them.
#[derive(Debug, PartialEq, Eq)]
pub struct Setting<T: ?Sized = [u8]> {
    slot: store::Setting,
    value: PhantomData<fn() -> T>,
}

/// The setting of raw bytes in this slot: short for `Setting::<[u8]>::new(slot)`.
#[expect(non_snake_case, reason = "it is the type's constructor")]
pub const fn Setting(slot: u32) -> Setting {
    Setting::new(slot)
}

impl<T: ?Sized> Clone for Setting<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Setting<T> {}

impl<T: ?Sized> Setting<T> {
    /// The app's setting in this slot. Settings, best results, leaderboards and kept states share the app's
    /// slots, and a slot must keep its meaning in every version of the app.
    pub const fn new(slot: u32) -> Self {
        Self {
            slot: store::Setting(slot),
            value: PhantomData,
        }
    }

    /// The number that the setting is saved under.
    pub const fn slot(self) -> u32 {
        self.slot.0
    }

    /// The value that the app of this name has saved.
    pub(crate) fn read<'o>(self, store: &'o Store, app: &str) -> Option<T::Value>
    where
        T: Decode<'o>,
    {
        self.find(store, app).1.map(|(value, _)| value)
    }

    /// The slot that a `T` is saved in, and any value that is there. It is the setting's own slot, or the first
    /// stand-in that is free or can be read.
    fn find<'o>(self, store: &'o Store, app: &str) -> (store::Setting, Option<Saved<'o, T::Value>>)
    where
        T: Decode<'o>,
    {
        let mut slot = self.slot;
        loop {
            match store.setting(app, slot).map(T::decode) {
                Some(Ok(decoded)) => return (slot, Some(decoded)),
                Some(Err(_)) => slot = stand_in(slot),
                None => return (slot, None),
            }
        }
    }

    /// Saves a value for the app of this name, and returns whether it fitted.
    pub(crate) fn write(self, os: &mut Os, app: &str, value: &T::Input) -> bool
    where
        T: Encode,
    {
        let (slot, saved) = self.find(&os.store, app);
        let newer_fields = saved.map_or(&[][..], |(_, newer_fields)| newer_fields);
        let buffer = &mut Vec::<u8, MAX_SIZE>::new();
        let encoded = T::encode(value, newer_fields, buffer);
        os.check_encoded(encoded, type_name::<T>())
            .is_some_and(|bytes| {
                os.change_saved_data(|store, _| store.set_setting(app, slot, bytes))
                    .is_ok()
            })
    }
}

fn stand_in(slot: store::Setting) -> store::Setting {
    store::Setting(slot.0.wrapping_add(STAND_IN_STEP))
}

/// Settings. Each app sees only its own.
impl Os<'_> {
    /// A setting's value, unless it has never been set or has been removed. Bytes that
    /// [cannot be read](struct@Setting#changing-the-type) as a `T` also give `None`, and a warning in the log.
    pub fn setting<'o, T: Decode<'o> + ?Sized>(&'o self, setting: Setting<T>) -> Option<T::Value> {
        let (store, app) = (&self.store, self.app_name());
        let value = setting.read(store, app);
        if DIAGNOSES && value.is_none() && store.setting(app, setting.slot).is_some() {
            self.warn_once(format_args!(
                "setting {} cannot be read as {}; its bytes stay saved, and a new value goes beside them",
                setting.slot(),
                type_name::<T>()
            ));
        }
        value
    }

    /// Saves a setting. If it does not fit, the old value stays and the os tells the user.
    pub fn set_setting<T: Encode + ?Sized>(&mut self, setting: Setting<T>, value: &T::Input) {
        self.try_set_setting(setting, value);
    }

    /// Saves a setting as [`set_setting`](Self::set_setting) does, and returns whether it fitted.
    pub fn try_set_setting<T: Encode + ?Sized>(
        &mut self,
        setting: Setting<T>,
        value: &T::Input,
    ) -> bool {
        setting.write(self, self.app_name(), value)
    }

    /// Every setting that the app has, as raw bytes, in the order of their slots.
    pub fn settings(&self) -> impl Iterator<Item = (Setting, &[u8])> {
        let all = self.store.settings(self.app_name());
        all.map(|(setting, bytes)| (Setting::new(setting.0), bytes))
    }

    /// Removes a setting, in other windows too, and frees its room. That includes any values of it that
    /// [cannot be read](struct@Setting#changing-the-type).
    pub fn remove_setting<T: ?Sized>(&mut self, setting: Setting<T>) {
        let (app, mut slot) = (self.app_name(), setting.slot);
        while self.store.setting(app, slot).is_some() {
            self.store.remove_setting(app, slot);
            slot = stand_in(slot);
        }
    }
}
