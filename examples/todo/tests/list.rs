use palmetto_app::Runner;
use palmetto_app::{Date, Device, SAVE_ROOM, fonts, tables::Kind};
use serde_json::{Value, json};
use todo::{MANIFEST, ToDo};

struct User(Runner<'static>);

impl User {
    fn with(saved: Option<&[u8]>) -> Self {
        let mut device = Device::with_room(0, vec![0; SAVE_ROOM].leak());
        device
            .install(&MANIFEST, Box::leak(Box::<ToDo>::default()))
            .unwrap();
        let _ = device.reconcile(saved);
        device.launch("todo");
        Self(Runner::new(device))
    }

    /// Runs script lines that are separated by semicolons, with `'` standing for `"`. The drawing
    /// is checked after each line.
    fn run(&mut self, script: &str) -> &mut Self {
        for line in script.replace('\'', "\"").split("; ") {
            self.0
                .run_line(line)
                .unwrap_or_else(|error| panic!("{line}: {error}"));
            self.0.run_line("check").unwrap();
        }
        self
    }

    fn add(&mut self, text: &str, details: &str) -> &mut Self {
        self.run(&format!("tap 'New'; type '{text}'; {details}; tap 'Done'"))
    }

    fn restart(&mut self) -> Self {
        Self::with(Some(self.0.device().saved_data()))
    }

    /// Each row that shows, as its priority, text and due date.
    fn rows(&self) -> Vec<String> {
        let dump = self.0.dump();
        let table = dump["form"]["objects"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["kind"] == "table");
        let cells: Vec<String> = serde_json::from_value(table.unwrap()["items"].clone()).unwrap();
        cells.chunks(3).map(|row| row.join(" ")).collect()
    }

    fn state(&self) -> Value {
        self.0.dump()["state"].take()
    }
}

#[test]
fn items_are_added_by_priority_edited_checked_off_purged_and_deleted() {
    let mut user = User::with(None);
    user.add("Rent", "tap '3'")
        .add("Milk", "")
        .add("Bins", "tap '3'")
        .add(" ", "");
    assert_eq!(user.rows(), ["1 Milk –", "3 Rent –", "3 Bins –"]);
    user.run("tap 'Milk'; type ' and eggs'; tap '5'; tap 'Done'; wait 1000; tap 5 24");
    assert_eq!(user.state(), json!({"count": 3, "done": 1, "overdue": 0}));
    assert_eq!(
        user.run("tap 'Show completed'").restart().rows(),
        ["3 Bins –", "5 Milk and eggs –"]
    );
    user.run("press menu; tap 'Purge...'; tap 'OK'; tap 'Bins'; tap 'Delete...'; tap 'OK'");
    assert_eq!(
        user.restart().run("tap 'Show completed'").rows(),
        ["5 Milk and eggs –"]
    );
}

#[test]
fn item_is_marked_once_its_day_has_passed() {
    let mut user = User::with(None);
    user.run("clock '2027-01-21T23:00:00'")
        .add("Rent", "tap 'No Date'; tap 'Today'");
    user.add(
        "Tax",
        "tap 'No Date'; tap 'Choose date...'; tap 'Apr'; tap '5'; tap '5 Apr 2027'; tap 'Tomorrow'",
    );
    assert_eq!(user.rows(), ["1 Rent 21 Jan", "1 Tax 22 Jan"]);
    assert_eq!(
        user.run("wait 3600000").rows(),
        ["1 Rent 21 Jan!", "1 Tax 22 Jan"]
    );
}

#[test]
fn category_filters_the_list_and_keeps_its_items_when_it_is_renamed() {
    let mut user = User::with(None);
    user.add("Milk", "")
        .add("Report", "tap 'Unfiled'; tap 'Business'");
    user.run(
        "tap 'All'; tap 'Edit Categories...'; tap 'Rename'; type 'Work'; tap 'Done'; tap 'OK'",
    );
    let mut user = user.restart();
    assert_eq!(
        user.run("tap 'All'; tap 'Work'").add("Call", "").rows(),
        ["1 Report –", "1 Call –"]
    );
}

#[test]
fn half_written_item_is_kept_once_whichever_way_the_user_leaves() {
    for leave in [
        "press home",
        "focus off",
        "focus off; focus on; tap 'Done'",
        "press action; press home",
    ] {
        let mut user = User::with(None);
        user.run(&format!("tap 'New'; wait 1000; type 'Milk'; {leave}"));
        assert_eq!(user.restart().rows(), ["1 Milk –"], "{leave}");
    }
}

#[test]
fn thousand_items_survive_a_restart_and_the_last_can_be_scrolled_to() {
    let mut user = User::with(None);
    for number in 1..=1000 {
        user.add(&format!("Thing number {number} that must be done"), "");
    }
    let mut user = user.restart();
    assert_eq!(user.state()["count"], 1000);
    user.run("pen down 156 28; pen move 156 159; pen up");
    assert_eq!(user.rows()[10], "1 Thing number 1000 that must be done –");
}

#[test]
fn item_that_does_not_fit_stays_in_its_form() {
    let mut user = User::with(None);
    while user.0.dump()["alert"].is_null() {
        user.add(&"x".repeat(255), "");
    }
    assert_eq!(user.run("tap 'OK'").0.dump()["form"]["title"], "To Do Item");
}

#[test]
fn item_that_does_not_fit_waits_while_the_user_makes_room() {
    for leave in ["tap 'Make Room'", "tap 'OK'; press home; launch todo"] {
        let mut user = User::with(None);
        while user.0.dump()["alert"].is_null() {
            user.add(&"x".repeat(255), "");
        }
        let count = user.run(leave).state()["count"].take();
        assert_eq!(user.0.dump()["form"]["title"], "1 Unsaved");
        user.run("tap 'New'; type '\\by'; tap '1'; tap 'Done'; tap 'Make Room'");
        user.run("wait 1000; tap 60 24; tap 'Delete...'; tap 'OK'");
        assert_eq!(user.0.dump()["form"]["title"], "To Do List");
        let saved = user.0.device().saved_data().to_vec();
        assert_eq!(user.restart().state()["count"], count);
        assert!(saved.windows(3).any(|it| it == b"xxy"));
    }
}

#[test]
fn item_whose_text_is_cleared_stays_unless_the_user_agrees_to_delete_it() {
    for (leave, count) in [
        ("press home", 1),
        ("focus off", 1),
        ("tap 'Done'; tap 'Cancel'", 1),
        ("tap 'Done'; tap 'OK'", 0),
    ] {
        let mut user = User::with(None);
        user.add("Milk", "").run(&format!(
            "tap 'Milk'; edit select-all; edit delete; {leave}"
        ));
        assert_eq!(user.restart().rows(), vec!["1 Milk –"; count], "{leave}");
    }
}

#[test]
fn item_past_the_limit_is_refused_before_it_is_written() {
    let mut user = User::with(None);
    (0..1500).for_each(|_| _ = user.add("x", ""));
    let dump = user.run("tap 'New'").0.dump();
    assert_eq!(
        dump["alert"]["message"],
        "The list holds 1500 items. Delete or purge some first."
    );
}

#[test]
fn double_tap_checks_off_one_item_when_the_next_moves_under_the_pen() {
    for presses in [
        "tap 5 24; wait 150; tap 6 26",
        "press up; press up; press left; press action; wait 150; press action",
    ] {
        let mut user = User::with(None);
        user.add("Milk", "").add("Milk", "").add("Milk", "");
        user.run("tap 'Show completed'; tap 'Milk'; tap 'Done'; wait 1000");
        assert_eq!(user.run(presses).state()["done"], 1, "{presses}");
        assert_eq!(user.run("wait 250; tap 5 24").state()["done"], 2);
    }
}

#[test]
fn rows_that_stay_where_they_are_can_be_checked_off_at_any_speed() {
    let mut user = User::with(None);
    user.add("Milk", "").add("Rent", "").add("Bins", "");
    assert_eq!(user.run("tap 5 24; tap 5 35; tap 5 46").state()["done"], 3);
}

#[test]
fn double_tap_on_the_due_date_keeps_the_date() {
    let mut user = User::with(None);
    user.run("clock '2027-01-21T09:00:00'")
        .add("Rent", "tap 'No Date'; tap 'Today'");
    user.run("tap 'Rent'; wait 1000; tap 90 131; wait 150; tap 90 133; wait 1000");
    // The popup is still open, and the Menu button closes it.
    assert_eq!(user.run("press menu; tap 'Done'").rows(), ["1 Rent 21 Jan"]);
}

#[test]
fn done_and_done_work_in_the_rhythm_of_the_typing_before_them() {
    let mut user = User::with(None);
    user.run("tap 'New'; wait 1000; press action");
    for text in ["m", "i", "l", "k", "Done", "Done"] {
        let place = user.run("wait 480").0.device().locate(text).unwrap();
        user.run(&format!("tap {} {}", place.x, place.y));
    }
    assert_eq!(user.rows(), ["1 Milk –"]);
}

#[test]
fn overdue_date_fits_its_column_in_every_month() {
    let objects = MANIFEST.resources().forms.iter().flat_map(|it| it.objects);
    let mut widths = objects.filter_map(|object| match object.kind {
        Kind::Table(table) => table.column_widths.last().copied(),
        _ => None,
    });
    // A cell has a margin of two pixels.
    let room = i32::from(widths.next().unwrap()) - 2;
    for date in (0..366).map(Date::from_days) {
        let text = format!("{} {}!", date.day(), date.month_name());
        assert!(fonts::BOLD.width(text.as_bytes()) <= room, "{text}");
    }
}

#[test]
fn blank_lines_around_an_item_do_not_show_as_an_ellipsis() {
    let picture = |text| User::with(None).add(text, "").restart().0.dump()["screen"].take();
    assert_eq!(picture(r"Milk\n"), picture("Milk"));
    assert_eq!(picture(r"\nMilk \n\n"), picture("Milk"));
    assert_ne!(picture(r"Milk\nEggs"), picture("Milk"));
}

#[test]
fn item_is_listed_as_it_was_typed() {
    assert_eq!(User::with(None).add("iPhone", "").rows(), ["1 iPhone –"]);
}

const RENAME: &str = "tap 'All'; tap 'Edit Categories...'; tap 'Rename'";

#[test]
fn name_of_another_category_is_refused_and_cancel_keeps_the_old_name() {
    let mut user = User::with(None);
    user.run(RENAME);
    for name in ["HOME", "All"] {
        let dump = user.run(&format!("type '{name}'; tap 'Done'")).0.dump();
        let message = format!("The name {name} is taken. Choose another.");
        assert_eq!(dump["alert"]["message"], message);
        assert_eq!(
            user.run("tap 'OK'").0.dump()["keyboard"]["text"],
            "Business"
        );
    }
    user.run("type 'Work'; wait 4000; tap 'Cancel'; tap 'OK'");
    user.restart().run("tap 'All'; tap 'Business'");
    user.run(RENAME)
        .run("type 'BUSINESS'; tap 'Done'; tap 'BUSINESS'");
}

#[test]
fn half_typed_name_of_a_category_is_there_after_a_restart() {
    for stop in ["focus off", "wait 4000"] {
        let mut user = User::with(None);
        let mut user = user.run(RENAME).run("type 'Wor'").run(stop).restart();
        assert_eq!(user.0.dump()["keyboard"]["text"], "Wor");
        user.run("edit text-end; type 'k'; tap 'Done'; tap 'OK'");
        let mut user = user.restart();
        user.run("tap 'All'; tap 'Work'");
    }
}

#[test]
fn launcher_counts_the_items_that_are_still_to_do() {
    let mut user = User::with(None);
    assert_eq!(user.run("press home").state()["statuses"]["todo"], "");
    user.run("launch todo")
        .add("Milk", "")
        .add("Rent", "")
        .add("Bins", "");
    user.run("wait 1000; tap 5 24; press home");
    assert_eq!(user.state()["statuses"]["todo"], "2 to do");
}

#[test]
fn item_is_written_on_the_silkscreen() {
    let mut user = User::with(None);
    user.run("tap 'New'");
    for stroke in [
        "42 206; pen move 48 170; pen move 58 194; pen move 68 170; pen move 74 206",
        "44 206; pen move 57 170; pen move 70 205",
        "58 170; pen move 57 206",
        "46 170; pen move 46 205; pen move 70 206",
        "40 190; pen move 75 190",
        "100 171; pen move 126 170; pen move 110 206",
    ] {
        user.run(&format!("pen down {stroke}; pen up"));
    }
    let rows = user.run("tap 'Done'").restart().rows();
    assert!(rows.len() == 1 && rows[0].contains("Mail 7"), "{rows:?}");
}

/// The rule of a record of database 0.
const RECORD: u8 = 0x80;

/// A save as b0415dd wrote it. It hides completed items, Travel is called School, and the items are Essay
/// (priority 2, School, due on 21 January 2027), Café (priority 1) and Rent (priority 5, Home, completed).
fn released_save() -> Vec<u8> {
    format_2_save(&[
        (5, 0, b"School"),
        (100, 0, &[1]),
        (1 << 16, RECORD, b"\0\x01\x05\x67\x51Essay"),
        (2 << 16, RECORD, b"\0\0\0\xFF\xFFCaf\xE9"),
        (3 << 16, RECORD, b"\x01\x04\x03\xFF\xFFRent"),
    ])
}

/// Each entry is a slot, a rule and a value.
fn format_2_save(entries: &[(u32, u8, &[u8])]) -> Vec<u8> {
    let mut save = b"PLMT\x02\0".to_vec();
    for &(slot, rule, value) in entries {
        save.extend(b"\x04todo".iter().chain(&slot.to_le_bytes()));
        save.extend([rule, 1, 0, 0, 0]);
        save.extend((value.len() as u16).to_le_bytes());
        save.extend(value);
    }
    save.extend(palmetto_app::CRC.checksum(&save).to_le_bytes());
    save
}

#[test]
fn released_items_categories_and_setting_open_whole_and_stay_whole_when_they_change() {
    let mut user = User::with(Some(&released_save()));
    assert_eq!(user.rows(), ["1 Café –", "2 Essay 21 Jan"]);
    user.run("tap 'Show completed'; tap 'All'; tap 'Home'");
    assert_eq!(user.rows(), ["5 Rent –"]);
    assert_eq!(user.state(), json!({"count": 3, "done": 1, "overdue": 0}));
    user.run("tap 'Rent'; type 'al'; tap 'Done'; tap 'Home'; tap 'School'; wait 1000; tap 5 24");

    let mut user = user.restart();
    assert_eq!(user.rows(), ["1 Café –", "2 Essay 21 Jan", "5 Rental –"]);
    assert_eq!(user.state()["done"], 2);
    assert_eq!(
        user.run("tap 'All'; tap 'School'").rows(),
        ["2 Essay 21 Jan"]
    );
    user.run("tap 'Essay'; tap '21 Jan 2027'");
}

#[test]
fn released_backup_adds_nothing_twice_and_undoes_no_edit() {
    let mut user = User::with(Some(&released_save()));
    user.run("tap 'Essay'; tap 'Done'; tap 'Café'; type 's'; tap 'Done'");
    user.0.device().import(&released_save()).unwrap();
    assert_eq!(user.rows(), ["1 Cafés –", "2 Essay 21 Jan"]);
    assert_eq!(user.state()["count"], 3);
}

#[test]
fn every_item_of_a_full_released_list_can_be_checked_off() {
    let item = [&b"\0\0\0\x67\x51"[..], &[b'x'; 253]].concat();
    let entries = Vec::from_iter((0..224).map(|serial| (serial << 16, RECORD, &item[..])));
    let save = format_2_save(&entries);
    assert!(palmetto_app::SAVE_CAPACITY - save.len() < item.len());
    let mut user = User::with(Some(&save));
    user.run("tap 'Show completed'");
    entries
        .iter()
        .for_each(|_| _ = user.run("wait 1000; tap 5 24"));
    assert_eq!(user.restart().state()["done"], entries.len());
}

#[test]
fn released_list_that_outgrows_a_boards_room_refuses_the_change_and_loses_nothing() {
    // The shorter the items, the more of them there are, and each grows when it first changes.
    let item = [&b"\0\0\0\x67\x51"[..], &[b'x'; 19]].concat();
    let entries = Vec::from_iter((0..1500).map(|serial| (serial << 16, RECORD, &item[..])));
    let mut user = User::with(Some(&format_2_save(&entries)));
    user.run("tap 'Show completed'");
    let mut done = 0;
    while user.run("wait 1000; tap 5 24").0.dump()["alert"].is_null() {
        done += 1;
        assert!(done < entries.len(), "the room never fills");
    }
    assert_eq!(user.0.dump()["alert"]["title"], "Memory Full");
    let state = user.restart().state();
    assert_eq!(
        (&state["count"], &state["done"]),
        (&entries.len().into(), &done.into())
    );
}
