use std::cmp::Reverse;

use palmetto_os::{
    Database, Date, FromRaw, Migrated, Os, RecordId, Selection, Setting, TextBuf, Word,
    tables::Text,
};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::notes::Rig;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Priority {
    High,
    Low,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Task<T = TextBuf<20>> {
    priority: Priority,
    due: Option<Date>,
    text: T,
}

/// A later build's `Task`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct NewerTask {
    priority: Priority,
    due: Option<Date>,
    text: TextBuf<40>,
    #[serde(default)]
    parent: Option<RecordId>,
    #[serde(default = "an_hour")]
    minutes: u16,
}

fn an_hour() -> u16 {
    60
}

const TASKS: Database<Task> = Database::new(0);
const BORROWED: Database<Task<Text>> = TASKS.read_as();
const NEWER: Database<NewerTask> = TASKS.read_as();
const RAW: Database = TASKS.read_as();

fn task(text: &str) -> Task {
    Task {
        priority: Priority::Low,
        due: Date::new(2027, 1, 21),
        text: TextBuf::new(text),
    }
}

fn newer_task(text: &str) -> NewerTask {
    NewerTask {
        priority: Priority::Low,
        due: Date::new(2027, 1, 21),
        text: TextBuf::new(text),
        parent: Some(RecordId(70_000)),
        minutes: 500,
    }
}

fn raw_records(os: &mut Os) -> Vec<Vec<u8>> {
    RAW.iter(os).map(|(_, bytes)| bytes.to_vec()).collect()
}

#[test]
fn record_is_stored_in_postcards_format_and_read_owned_or_borrowed() {
    let mut rig = Rig::new();
    let id = rig.call(|os| TASKS.add(os, &task("Café"))).unwrap();
    rig.handheld.restart(1).run("launch notes");
    assert_eq!(rig.call(raw_records), [b"\x01\x01\xE7\xA2\x01\x04Caf\xE9"]);
    rig.call(move |os| {
        assert_eq!(TASKS.get(os, id), Some(task("Café")));
        assert_eq!(BORROWED.get(os, id).unwrap().text, Text(b"Caf\xE9"));
    });
}

#[test]
fn older_record_gets_the_defaults_of_added_fields() {
    Rig::new().call(|os| {
        let id = TASKS.add(os, &task("Milk")).unwrap();
        let read = NEWER.get(os, id).unwrap();
        assert_eq!((read.parent, read.minutes), (None, 60));
        assert_eq!(read.text.to_string(), "Milk");
    });
}

#[test]
fn older_build_in_another_window_keeps_the_fields_that_it_does_not_know() {
    let mut newer = Rig::new();
    let id = newer.call(|os| NEWER.add(os, &newer_task("Milk"))).unwrap();
    let mut older = newer.second_window();
    assert!(older.call(move |os| TASKS.update(os, id, |it| it.text = TextBuf::new("Oat milk"))));
    newer.handheld.hear_from(&older.handheld);
    let tasks = newer.call(|os| Vec::from_iter(NEWER.iter(os)));
    assert_eq!(tasks, [(id, newer_task("Oat milk"))]);
}

#[test]
fn record_that_cannot_be_read_is_passed_over_and_never_overwritten() {
    let unreadable: [&[u8]; 5] = [
        b"",
        b"\x02\x00\x01A",            // A variant that is unknown.
        b"\x01\x01\xFF\xFF\x03\x00", // A date after 2105.
        b"\x01\x00\x05Mil",          // A text that ends early.
        b"\x01\x00\x15Twenty-one characters",
    ];
    for bytes in unreadable {
        Rig::new().call(move |os| {
            let id = RAW.add(os, bytes).unwrap();
            assert_eq!((TASKS.get(os, id), TASKS.iter(os).count()), (None, 0));
            assert_eq!(Vec::from_iter(TASKS.unreadable(os)), [(id, bytes)]);
            assert!(!TASKS.update(os, id, |it| it.due = None));
            assert!(TASKS.set(os, id, &task("Milk")));
            assert_eq!(TASKS.get(os, id), Some(task("Milk")));
            assert_eq!(TASKS.unreadable(os).next().unwrap().1, bytes);
        });
    }
}

#[test]
fn field_that_is_added_without_a_default_is_not_made_up() {
    #[derive(Deserialize)]
    struct Careless {
        _task: Task,
        _count: u8,
    }
    Rig::new().call(|os| {
        TASKS.add(os, &task("Milk")).unwrap();
        assert_eq!(TASKS.read_as::<Careless>().unreadable(os).count(), 1);
    });
}

#[test]
fn value_that_is_too_large_is_refused_and_the_user_is_told() {
    const MEMOS: Database<TextBuf<5000>> = Database::new(0);
    let mut rig = Rig::new();
    let memo = |length| TextBuf::new("x".repeat(length));
    let id = rig.call(move |os| MEMOS.add(os, &memo(4096))).unwrap();
    assert!(!rig.call(move |os| MEMOS.set(os, id, &memo(4097))));
    assert_eq!(rig.handheld.dump()["alert"]["title"], "Not Saved");
    assert_eq!(rig.call(move |os| MEMOS.get(os, id)), Some(memo(4096)));
}

#[test]
fn value_that_could_not_be_read_back_is_refused() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Skipping {
        #[serde(skip_serializing_if = "Option::is_none")]
        due: Option<Date>,
        cents: u32,
    }
    const SKIPPING: Database<Skipping> = Database::new(0);
    let expense = |due| Skipping { due, cents: 1250 };
    Rig::new().call(move |os| {
        let due = Date::new(2027, 1, 21);
        let id = SKIPPING.add(os, &expense(due)).unwrap();
        assert_eq!(SKIPPING.add(os, &expense(None)), None);
        assert!(!SKIPPING.set(os, id, &expense(None)));
        assert_eq!(Vec::from_iter(SKIPPING.iter(os)), [(id, expense(due))]);
        assert!(!os.try_set_setting(Setting::<Skipping>::new(0), &expense(None)));
    });
}

#[test]
fn value_that_would_be_read_back_as_another_is_refused() {
    #[derive(Default, Serialize, Deserialize)]
    #[serde(default)]
    struct Limits {
        #[serde(skip_serializing_if = "Option::is_none")]
        least: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        most: Option<u8>,
    }
    #[derive(Default, Serialize, Deserialize)]
    #[serde(default)]
    struct Counts {
        #[serde(skip_serializing)]
        _today: u8,
        ever: u8,
    }
    #[derive(Serialize, Deserialize)]
    enum Nested {
        Pair(Option<[Limits; 1]>, Option<Option<u8>>),
    }
    let at_most = |most| Limits { least: None, most };
    Rig::new().call(move |os| {
        assert_eq!(Database::<Limits>::new(0).add(os, &at_most(Some(3))), None);
        assert!(!os.try_set_setting(Setting::<Counts>::new(0), &Counts { _today: 1, ever: 2 }));
        // Its bytes would also read as `least: Some(0)`, `most: Some(1)` and `None`.
        let nested = Nested::Pair(Some([at_most(Some(0))]), Some(Some(0)));
        assert!(!os.try_set_setting(Setting::<Nested>::new(0), &nested));
        assert_eq!((RAW.count(os), os.settings().count()), (0, 0));
    });
}

#[test]
fn older_record_can_be_edited_in_full_saved_data_unless_the_edit_makes_it_longer() {
    Rig::new().call(|os| {
        let id = TASKS.add(os, &task("Milk")).unwrap();
        let filler = vec![0; os.room_left() - Database::RECORD_OVERHEAD];
        Database::<[u8]>::new(1).add(os, &filler).unwrap();
        assert!(!NEWER.update(os, id, |it| it.text = TextBuf::new("Milks")));
        assert!(NEWER.update(os, id, |it| it.priority = Priority::High));
        assert_eq!(TASKS.get(os, id).unwrap().priority, Priority::High);
    });
}

#[test]
fn single_number_date_id_or_text_has_the_bytes_that_a_raw_setting_had() {
    macro_rules! assert_bytes {
        ($os:ident, $type:ty, $value:expr, $bytes:expr) => {
            $os.set_setting(Setting(0), $bytes);
            assert_eq!($os.setting(Setting::<$type>::new(0)), Some($value));
            $os.set_setting(Setting::<$type>::new(1), &$value);
            assert_eq!($os.setting(Setting(1)), Some(&$bytes[..]));
            $os.remove_setting(Setting(1));
        };
    }
    Rig::new().call(|os| {
        assert_bytes!(os, u32, 200, &[200, 0, 0, 0]);
        assert_bytes!(os, i16, -2, &[254, 255]);
        assert_bytes!(os, bool, true, &[1]);
        assert_bytes!(os, RecordId, RecordId(0x0001_00FF), &[255, 0, 1, 0]);
        assert_bytes!(os, Date, Date::from_days(0x0180), &[0x80, 1]);
        assert_bytes!(os, Word, Word::new("Zoë"), b"Zo\xEB");
        assert_bytes!(os, TextBuf<8>, TextBuf::new("Milk"), b"Milk");
        assert_eq!(os.setting(Setting::<u16>::new(0)), None);
    });
}

#[test]
fn setting_gains_fields_as_a_record_does() {
    let (older, newer) = (Setting::<Task>::new(0), Setting::<NewerTask>::new(0));
    Rig::new().call(move |os| {
        os.set_setting(older, &task("Milk"));
        assert_eq!(os.setting(newer).unwrap().minutes, 60);
        os.set_setting(newer, &newer_task("Milk"));
        os.set_setting(older, &task("Oat milk"));
        assert_eq!(os.setting(newer), Some(newer_task("Oat milk")));
    });
}

#[test]
fn setting_that_an_older_build_cannot_read_outlasts_what_that_build_sets() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum NewerPriority {
        High,
        Low,
        Someday,
    }
    const OLDER: Setting<Priority> = Setting::new(0);
    const NEWER: Setting<NewerPriority> = Setting::new(0);
    let mut newer = Rig::new();
    newer.call(|os| os.set_setting(NEWER, &NewerPriority::Someday));
    let mut older = newer.second_window();
    older.call(|os| {
        assert_eq!(os.setting(OLDER), None);
        for priority in [Priority::High, Priority::Low].repeat(50) {
            assert!(os.try_set_setting(OLDER, &priority));
            assert_eq!(os.setting(OLDER), Some(priority));
        }
        assert_eq!(os.settings().count(), 2);
    });
    assert!(older.handheld.dump()["alert"].is_null());

    newer.handheld.hear_from(&older.handheld);
    newer.call(|os| {
        assert_eq!(os.setting(NEWER), Some(NewerPriority::Someday));
        os.set_setting(NEWER, &NewerPriority::High);
        assert_eq!(os.setting(OLDER), Some(Priority::High));
    });
}

#[test]
fn setting_has_a_value_for_each_type_that_it_has_had_until_it_is_removed() {
    const COUNT: Setting<u32> = Setting::new(0);
    const FLAG: Setting<bool> = Setting::new(0);
    const TASK: Setting<Task> = Setting::new(0);
    let mut rig = Rig::new();
    rig.call(|os| {
        os.set_setting(COUNT, &0x0101_0701);
        assert_eq!((os.setting(FLAG), os.setting(TASK)), (None, None));
        os.set_setting(FLAG, &false);
        os.set_setting(TASK, &task("Milk"));
    });
    rig.handheld.restart(1).run("launch notes");
    rig.call(|os| {
        assert_eq!(os.setting(COUNT), Some(0x0101_0701));
        assert_eq!(os.setting(FLAG), Some(false));
        assert_eq!(os.setting(TASK), Some(task("Milk")));
        os.remove_setting(FLAG);
        assert_eq!(os.settings().count(), 0);
    });
}

/// A raw task was its priority, 0 or 1, and then its text.
impl FromRaw<'_> for Task {
    const TAG: &'static [u8] = &[2];

    fn from_raw(bytes: &[u8]) -> Option<Self> {
        let (&priority, text) = bytes.split_first()?;
        Some(Self {
            priority: *[Priority::High, Priority::Low].get(usize::from(priority))?,
            due: None,
            text: Text(text).into(),
        })
    }
}

#[test]
fn raw_record_is_read_where_it_is_and_becomes_typed_when_it_changes() {
    const MIGRATED: Database<Migrated<Task>> = Database::new(0);
    Rig::new().call(|os| {
        let [milk, rent] = [b"\x01Milk", b"\x00Rent"].map(|it| RAW.add(os, it).unwrap());
        assert!(MIGRATED.update(os, milk, |it| it.due = Date::new(2027, 1, 21)));
        assert_eq!(MIGRATED.get(os, milk), Some(task("Milk")));
        assert_eq!(MIGRATED.get(os, rent).unwrap().priority, Priority::High);
        let typed = b"\x02\x01\x01\xE7\xA2\x01\x04Milk";
        assert_eq!(raw_records(os), [&typed[..], b"\x00Rent"]);
    });
}

#[test]
fn selection_that_is_full_keeps_the_oldest_records() {
    Rig::new().call(|os| {
        let ids = ["b", "A", "a"].map(|text| TASKS.add(os, &task(text)).unwrap());
        let mut rows = Selection::<2>::new();
        rows.update(os, TASKS, |task| Some(task.text));
        assert_eq!(*rows, [ids[1], ids[0]]);
    });
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn selection_is_a_stable_sort_by_a_key_of_several_parts(
        tasks in prop::collection::vec((any::<bool>(), 0..3_u16, "[aAäb]{0,2}"), 0..100),
    ) {
        Rig::new().call(|os| {
            for (is_high, day, text) in tasks {
                let priority = if is_high { Priority::High } else { Priority::Low };
                let task = Task { priority, due: Some(Date::from_days(day)), ..task(&text) };
                TASKS.add(os, &task).unwrap();
            }
            let mut expected = Vec::from_iter(TASKS.iter(os).filter(|it| !it.1.text.is_blank()));
            expected.sort_by_key(|(_, it)| (it.priority, Reverse(it.due), it.text.clone()));
            let mut rows = Selection::<100>::new();
            rows.update(os, BORROWED, |it| {
                (it.text != Text::EMPTY).then_some((it.priority, Reverse(it.due), it.text))
            });
            assert_eq!(*rows, Vec::from_iter(expected.iter().map(|it| it.0)));
        });
    }
}
