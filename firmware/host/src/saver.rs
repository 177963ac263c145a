//! Keeps a device's saved data in a host's storage, and never destroys what it could not read.

use heapless::Vec;
use palmetto_os::{SaveAction, SaveError};

use crate::DeviceHandle;

/// A place for the stored copy of the saved data: a file, a browser's storage or a Palm's database.
pub trait Medium {
    /// Why reading, writing or setting aside failed.
    type Error;

    /// Whether another window or process may write the stored copy too. If so, a [`Saver`] merges the
    /// copy in before every write. If not, it reads the copy only when loading.
    const IS_SHARED: bool;

    /// Calls `reader` with the stored copy, or with `None` if nothing is stored.
    fn read<T>(&mut self, reader: impl FnOnce(Option<&[u8]>) -> T) -> Result<T, Self::Error>;

    /// Replaces the stored copy. A power cut must leave either the old copy or the new one.
    fn write(&mut self, saved: &[u8]) -> Result<(), Self::Error>;

    /// Keeps the stored copy, which is unusable because of `cause`, where no write will destroy it.
    fn set_aside(&mut self, cause: SaveError) -> Result<(), Self::Error>;
}

/// Something that the host should tell the user. Play goes on in every case.
#[derive(Debug, PartialEq, Eq)]
pub enum Trouble<E> {
    /// The stored copy was damaged, or was not Palmetto's. Any whole entries have been recovered from it. It
    /// has been set aside, and saving goes on.
    SetAside,
    /// The stored copy is from a newer release, or is too large for this device. It is left as it is, so
    /// nothing new is saved.
    Preserved(SaveError),
    /// The medium failed, so nothing new is saved until it works again.
    Failed(E),
}

/// The trouble from one load or save: at most a copy that was set aside, and then a failure.
pub type Troubles<E> = Vec<Trouble<E>, 2>;

/// Loads and saves a device's data on a [`Medium`].
///
/// Call [`load`](Self::load) before the first [`save`](Self::save). Of a run of failures, a saver reports
/// only the first, so that the user is told once.
#[derive(Default)]
pub struct Saver {
    /// Whether the last read showed that the stored copy may be replaced.
    may_write: bool,
    is_behind: bool,
    has_reported_failure: bool,
}

impl Saver {
    /// Merges the stored copy into the device. Call it at the start, and whenever another window may
    /// have saved. It writes only to replace a copy that it has set aside.
    #[must_use]
    pub fn load<M: Medium>(
        &mut self,
        medium: &mut M,
        device: &mut impl DeviceHandle,
    ) -> Troubles<M::Error> {
        match self.merge(medium, device) {
            Ok(SaveAction::SetAside(cause)) => self.replace_unusable(cause, medium, device),
            Ok(_) => Troubles::new(),
            Err(trouble) => self.report(trouble).into_iter().collect(),
        }
    }

    /// Stores the device's saved data. Call it when the device asks for a save, and before quitting if
    /// the saver [is behind](Self::is_behind).
    #[must_use]
    pub fn save<M: Medium>(
        &mut self,
        medium: &mut M,
        device: &mut impl DeviceHandle,
    ) -> Troubles<M::Error> {
        let action = if M::IS_SHARED {
            self.merge(medium, device)
        } else if self.may_write {
            Ok(SaveAction::Write)
        } else {
            // Loading has reported why the stored copy must stay.
            return Troubles::new();
        };
        let outcome = match action {
            Ok(SaveAction::SetAside(cause)) => return self.replace_unusable(cause, medium, device),
            Ok(SaveAction::Write) => medium.write(device.saved_data()).map_err(Trouble::Failed),
            other => other.map(|_| ()),
        };
        self.finish_save(outcome).into_iter().collect()
    }

    /// Whether the last save failed, so that the device has data that is not stored.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Merges in the stored copy. The action that it returns is never `Preserve`.
    fn merge<M: Medium>(
        &mut self,
        medium: &mut M,
        device: &mut impl DeviceHandle,
    ) -> Result<SaveAction, Trouble<M::Error>> {
        let action = medium.read(|stored| device.reconcile(stored));
        self.may_write = matches!(action, Ok(SaveAction::UpToDate | SaveAction::Write));
        match action.map_err(Trouble::Failed)? {
            SaveAction::Preserve(cause) => Err(Trouble::Preserved(cause)),
            action => Ok(action),
        }
    }

    /// Writes at once, since the device may hold the only good copy of what was set aside.
    fn replace_unusable<M: Medium>(
        &mut self,
        cause: SaveError,
        medium: &mut M,
        device: &impl DeviceHandle,
    ) -> Troubles<M::Error> {
        let set_aside = medium.set_aside(cause);
        self.may_write = set_aside.is_ok();
        let news = set_aside.is_ok().then_some(Trouble::SetAside);
        let written = set_aside.and_then(|()| medium.write(device.saved_data()));
        let failure = self.finish_save(written.map_err(Trouble::Failed));
        news.into_iter().chain(failure).collect()
    }

    /// Notes how a save ended, and returns any trouble that the user has yet to hear of.
    fn finish_save<E>(&mut self, outcome: Result<(), Trouble<E>>) -> Option<Trouble<E>> {
        self.is_behind = outcome.is_err();
        self.has_reported_failure &= self.is_behind;
        self.report(outcome.err()?)
    }

    /// Returns `trouble`, unless a failure has been reported since the last save that succeeded.
    fn report<E>(&mut self, trouble: Trouble<E>) -> Option<Trouble<E>> {
        let is_news = !self.has_reported_failure;
        self.has_reported_failure = true;
        is_news.then_some(trouble)
    }
}

#[cfg(test)]
mod tests {
    use std::{vec, vec::Vec};

    use palmetto_os::{Device, SAVE_ROOM};

    use super::*;

    const RECORDS: &[u8] = include_bytes!("../../../tests/fixtures/format-1-classic.sav");

    #[derive(Default)]
    struct Memory<const IS_SHARED: bool> {
        stored: Option<Vec<u8>>,
        aside: Option<Vec<u8>>,
        /// The name of the operation that fails.
        broken: &'static str,
    }

    impl<const IS_SHARED: bool> Memory<IS_SHARED> {
        fn holding(stored: &[u8]) -> Self {
            Self {
                stored: Some(stored.into()),
                ..Self::default()
            }
        }

        fn attempt(&self, operation: &'static str) -> Result<(), &'static str> {
            if self.broken == operation {
                Err(operation)
            } else {
                Ok(())
            }
        }
    }

    impl<const IS_SHARED: bool> Medium for Memory<IS_SHARED> {
        type Error = &'static str;
        const IS_SHARED: bool = IS_SHARED;

        fn read<T>(&mut self, reader: impl FnOnce(Option<&[u8]>) -> T) -> Result<T, Self::Error> {
            self.attempt("read")
                .map(|()| reader(self.stored.as_deref()))
        }

        fn write(&mut self, saved: &[u8]) -> Result<(), Self::Error> {
            self.attempt("write")
                .map(|()| self.stored = Some(saved.into()))
        }

        fn set_aside(&mut self, _: SaveError) -> Result<(), Self::Error> {
            self.attempt("set aside")
                .map(|()| self.aside = self.stored.take())
        }
    }

    fn blank_device() -> Device<'static> {
        Device::with_room(0, vec![0; SAVE_ROOM].leak())
    }

    fn device_with_records() -> Device<'static> {
        let mut device = blank_device();
        let _ = device.reconcile(Some(RECORDS));
        assert_ne!(device.saved_data(), blank_device().saved_data());
        device
    }

    #[test]
    fn save_to_a_shared_medium_keeps_what_another_window_has_stored() {
        let (mut saver, mut device) = (Saver::default(), blank_device());
        let mut medium = Memory::<true>::default();
        assert_eq!(saver.load(&mut medium, &mut device), []);
        medium.stored = Some(RECORDS.into());
        assert_eq!(saver.save(&mut medium, &mut device), []);
        assert_eq!(medium.stored.unwrap(), RECORDS);
        assert_eq!(device.saved_data(), device_with_records().saved_data());
    }

    #[test]
    fn damaged_copy_is_set_aside_and_replaced_at_once() {
        let (mut medium, mut device) = (Memory::<false>::holding(b"text"), device_with_records());
        let troubles = Saver::default().load(&mut medium, &mut device);
        assert_eq!(troubles, [Trouble::SetAside]);
        assert_eq!(medium.aside.unwrap(), b"text");
        assert_eq!(medium.stored.unwrap(), device.saved_data());
    }

    #[test]
    fn copy_that_is_newer_unreadable_or_stuck_is_never_replaced_and_is_reported_once() {
        let mut newer = b"PLMT\xFF\0".to_vec();
        newer.extend(palmetto_os::CRC.checksum(&newer).to_le_bytes());
        for (stored, broken, trouble) in [
            (&newer[..], "", Trouble::Preserved(SaveError::Newer(255))),
            (RECORDS, "read", Trouble::Failed("read")),
            (b"text", "set aside", Trouble::Failed("set aside")),
        ] {
            let (mut saver, mut device) = (Saver::default(), device_with_records());
            let mut medium = Memory::<false> {
                broken,
                ..Memory::holding(stored)
            };
            assert_eq!(saver.load(&mut medium, &mut device), [trouble]);
            assert_eq!(saver.save(&mut medium, &mut device), []);
            assert_eq!(medium.stored.unwrap(), stored);
        }
    }

    #[test]
    fn failed_write_is_retried_and_each_run_of_failures_is_reported_once() {
        let (mut saver, mut device) = (Saver::default(), device_with_records());
        let mut medium = Memory::<true>::default();
        for _ in 0..2 {
            medium.broken = "write";
            assert_eq!(
                saver.save(&mut medium, &mut device),
                [Trouble::Failed("write")]
            );
            assert_eq!(saver.save(&mut medium, &mut device), []);
            assert!(saver.is_behind());
            medium.broken = "";
            assert_eq!(saver.save(&mut medium, &mut device), []);
            assert!(!saver.is_behind());
            assert_eq!(medium.stored.take().unwrap(), device.saved_data());
        }
    }
}
