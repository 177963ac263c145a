use palmetto_os::{
    Date,
    Event::{DateChanged, Picked},
    Os, Ticks,
};

use crate::notes::Rig;

fn now(os: &mut Os) -> Option<String> {
    os.now().map(|now| now.to_string())
}

#[test]
fn device_has_no_date_until_it_is_given_one_and_then_counts_past_midnight() {
    let mut rig = Rig::new();
    assert_eq!(rig.call(now), None);
    assert_eq!(rig.run(r#"clock "2027-12-31T23:59:58""#), [DateChanged]);
    assert_eq!(rig.run("wait 1990"), []);
    assert_eq!(rig.run("wait 10"), [DateChanged]);
    assert_eq!(rig.call(now).unwrap(), "2028-01-01T00:00:00");
    assert_eq!(rig.call(|os| os.uptime()), 200);
}

#[test]
fn user_sets_the_clock_in_prefs() {
    let mut rig = Rig::new();
    rig.run(r#"launch prefs; tap "Set Date"; tap "Mar"; tap "9"; tap "12"; tap "00""#);
    rig.handheld.assert_golden("prefs-clock");
    rig.run("launch notes");
    assert_eq!(rig.call(now).unwrap(), "2027-03-09T13:01:00");
}

#[test]
fn picker_answers_with_a_day_or_today_and_cancel_with_nothing() {
    let mut rig = Rig::new();
    rig.run(r#"clock "2027-01-21T09:30:00""#);
    for (taps, picked) in [
        (r#"tap ">"; tap "Feb"; tap "29""#, Date::new(2028, 2, 29)),
        (r#"tap "Today""#, Date::new(2027, 1, 21)),
        (r#"wait 1000; tap 15 74; tap "Cancel""#, None),
    ] {
        rig.call(|os| os.ask_date(Date::new(2027, 1, 12)));
        rig.handheld.assert_golden("date-picker");
        assert_eq!(rig.run(taps), picked.map(Picked).as_slice(), "{taps}");
        assert!(!rig.call(|os| os.has_dialog()));
    }
}

#[test]
fn background_app_gets_all_its_time_behind_a_menu_a_dialog_and_another_app() {
    let mut rig = Rig::new();
    rig.run("key down menu; wait 3000; key up menu; key down menu");
    rig.call(|os| os.ask_date(None));
    rig.run("wait 4000");
    assert!(rig.seen.borrow().was_in_front);
    rig.run("launch prefs; wait 5500; focus off; wait 1500");
    assert!(!rig.seen.borrow().was_in_front);
    assert_eq!(rig.seen.borrow().time, Ticks::from_seconds(14));
}

#[test]
fn blank_day_in_the_picker_is_chosen_by_neither_pen_nor_arrows() {
    let mut rig = Rig::new();
    rig.call(|os| os.ask_date(Date::new(2027, 1, 3)));
    let before = rig.handheld.run("wait 1000").screen();
    for step in ["pen down 15 74", "pen up", "pen down 140 134", "pen up"] {
        assert!(rig.handheld.run(step).screen() == before, "{step}");
    }
    // Above the 3rd is a blank, so Up leaves the grid, and Down returns to the 3rd.
    let events = rig.run("press up; press up; press up; press down; press action");
    assert_eq!(events, [Picked(Date::new(2027, 1, 3).unwrap())]);
}
