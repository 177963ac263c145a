//! What a host is told to do about its stored copy.

use palmetto_os::{
    App, Device, Event, Manifest, Os, SaveAction, SaveError, Setting, tables::Resources,
};

static RESOURCES: Resources = Resources::new();
static MANIFEST: Manifest = Manifest::new("notes", &RESOURCES);

/// Saves a thousand bytes in the slot of each letter of its argument.
struct Notes;

impl App for Notes {
    fn handle(&mut self, event: Event, os: &mut Os) {
        if let Event::Argument(word) = event {
            word.codes()
                .iter()
                .for_each(|&slot| os.set_setting(Setting(slot.into()), &[7; 1000]));
        }
    }
}

fn device_with(slots: &str) -> Device<'static> {
    // Apps can fill this room with three of the settings, and a merge with four.
    let mut device = Device::with_room(0, vec![0; 4800].leak());
    device
        .install(&MANIFEST, Box::leak(Box::new(Notes)))
        .unwrap();
    device.launch("notes");
    device.pass_argument(palmetto_os::Word::new(slots));
    device
}

fn save_with(slots: &str) -> Vec<u8> {
    device_with(slots).saved_data().to_vec()
}

fn slots(device: &Device) -> String {
    ('a'..='z')
        .filter(|&slot| device.setting("notes", Setting(slot.into())).is_some())
        .collect()
}

#[test]
fn copy_with_the_same_entries_in_another_order_is_up_to_date() {
    let (mut device, mut other) = (device_with("a"), device_with("b"));
    other.merge(device.saved_data()).unwrap();
    let stored = other.saved_data().to_vec();
    device.merge(&stored).unwrap();
    assert_ne!(device.saved_data(), stored);
    assert!(!device.would_merge(&stored));
    assert_eq!(device.reconcile(Some(&stored)), SaveAction::UpToDate);
}

#[test]
fn copy_that_lacks_something_is_merged_in_and_then_written() {
    let (mut device, stored) = (device_with("a"), save_with("b"));
    assert!(device.would_merge(&stored));
    assert_eq!(device.reconcile(Some(&stored)), SaveAction::Write);
    assert_eq!(slots(&device), "ab");
    assert_eq!(device.reconcile(None), SaveAction::Write);
}

#[test]
fn copy_that_has_more_needs_no_write() {
    assert_eq!(
        device_with("a").reconcile(Some(&save_with("ab"))),
        SaveAction::UpToDate
    );
}

#[test]
fn damaged_copy_is_set_aside_once_its_whole_entries_have_been_taken() {
    let (mut device, stored) = (device_with("a"), &save_with("bc")[..1500]);
    assert!(device.would_merge(stored));
    assert_eq!(
        device.reconcile(Some(stored)),
        SaveAction::SetAside(SaveError::Damaged)
    );
    assert_eq!(slots(&device), "ab");
}

#[test]
fn nothing_is_dropped_for_a_copy_that_does_not_fit_beside_the_devices_data() {
    let mut device = device_with("ab");
    assert_eq!(device.reconcile(Some(&save_with("cd"))), SaveAction::Write);
    assert_eq!(
        device.reconcile(Some(&save_with("e"))),
        SaveAction::Preserve(SaveError::Full)
    );
    assert_eq!(slots(&device), "abcd");
}

#[test]
fn full_alert_names_the_app_that_uses_the_room() {
    let message = palmetto::Runner::new(device_with("abcd")).dump()["alert"]["message"].take();
    assert!(
        message.to_string().contains("notes uses the most"),
        "{message}"
    );
}

#[test]
fn copy_that_is_larger_than_the_room_or_is_newer_is_preserved() {
    let full = Device::with_room(0, &mut [0; 2000]).reconcile(Some(&save_with("cd")));
    assert_eq!(full, SaveAction::Preserve(SaveError::Full));

    let mut newer = b"PLMT\xFF\x00".to_vec();
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    assert_eq!(
        device_with("a").reconcile(Some(&newer)),
        SaveAction::Preserve(SaveError::Newer(255))
    );
}
