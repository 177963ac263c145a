//! The application buttons, Back and scrolling.

use palmetto_os::{Event, Word};
use palmetto_tests::Handheld;
use serde_json::Value;

use crate::{
    fields::extras,
    gallery::{self, ids::MEMO},
    notes::{Rig, ids},
};

#[test]
fn application_buttons_start_the_first_four_apps() {
    let mut handheld = Handheld::new(0);
    let apps = ["button-madness", "egg-toss", "attractor", "prefs"];
    for (index, app) in (0..).zip(apps) {
        assert_eq!(handheld.device().app_button(index).unwrap().name, app);
        assert_eq!(
            handheld.run(&format!("app-button {index}")).dump()["app"],
            app
        );
    }
    let mut rig = Rig::new();
    assert_eq!(rig.handheld.device().app_button(2), None);
    rig.run("tap 100 145; type \"x\"; app-button 2; app-button 0");
    assert_eq!(
        rig.object(ids::DRAFT)["text"],
        "x",
        "the app stays as it is"
    );
}

#[test]
fn back_closes_a_menu_or_a_popup_and_then_reaches_the_app() {
    let mut rig = Rig::new();
    assert_eq!(rig.run("press menu; press down; back"), []);
    assert_eq!(rig.run("tap \"Red\"; press down; back"), []);
    assert_eq!(rig.object(ids::COLOUR)["text"], "Red");
    assert_eq!(rig.run("back"), [Event::Back]);
}

#[test]
fn back_pauses_a_game_resumes_it_and_cancels_a_question() {
    let mut handheld = Handheld::in_app("egg-toss", 0);
    handheld.run("tap \"Play\"\npen down 80 60\npen up\nwait 1500\nback");
    assert_eq!(handheld.dump()["alert"]["title"], "Paused");
    assert_eq!(handheld.run("back").dump()["alert"], Value::Null);
    assert_ne!(handheld.state()["phase"], "paused");

    handheld.run("press home").restart(1);
    handheld.run("launch egg-toss\ntap \"Play\"");
    assert_eq!(handheld.dump()["alert"]["title"], "Unfinished Game");
    assert_eq!(handheld.run("back").state()["phase"], "title");
    assert_eq!(handheld.dump()["alert"], Value::Null);
}

#[test]
fn back_leaves_a_pastime_or_a_board_for_the_title() {
    for button in ["Learn", "Free Draw", "Scores"] {
        let mut handheld = Handheld::in_app("attractor", 0);
        let title = handheld.dump()["form"]["id"].take();
        handheld.run(&format!("tap \"{button}\""));
        assert_ne!(handheld.dump()["form"]["id"], title);
        assert_eq!(handheld.run("back").dump()["form"]["id"], title, "{button}");
    }
}

#[test]
fn back_neither_accepts_nor_loses_a_name_and_keeps_a_fields_text() {
    let mut rig = gallery::Rig::new();
    assert_eq!(rig.run("type \"k\"; back"), [Event::Char('k')]);
    assert_eq!(rig.run("type \"k\"; type \"Jo\"; back"), [Event::Char('k')]);
    assert_eq!(rig.dump()["keyboard"], Value::Null);
    let answer = Event::Entered(Word::new("Jo"));
    assert_eq!(rig.run("type \"k\"; tap \"Done\"")[1..], [answer]);

    let mut rig = extras();
    rig.run("tap 20 40; tap 20 40; type \"Hi\"; back");
    assert_eq!(rig.dump()["keyboard"], Value::Null);
    assert_eq!(rig.object(MEMO)["text"], "Hi");
}

#[test]
fn scrolling_moves_a_bar_with_its_table_or_an_open_popup() {
    let mut rig = Rig::new();
    assert_eq!(rig.run("scroll -1 lines"), []);
    assert_eq!(rig.run("scroll 2 lines"), [Event::Changed(ids::GRID_BAR)]);
    rig.run("scroll 2 pages");
    assert_eq!(rig.object(ids::GRID)["top"], 8);
    rig.run("tap 150 6; scroll 100 lines; tap \"Pop 100\"");
    assert_eq!(rig.object(ids::TRIGGER)["value"], 100);
    assert_eq!(rig.object(ids::GRID)["top"], 8);
}

#[test]
fn scrolling_moves_help_as_far_as_its_ends() {
    let help = |script: &str| {
        let mut handheld = Handheld::new(0);
        handheld.run("type \"/i\"").run(script).dump()["screen"].take()
    };
    assert_ne!(help("scroll 1 lines"), help(""));
    assert_eq!(help("scroll 1 pages"), help("press down"));
    assert_eq!(help("scroll 3 lines\nscroll -9 pages"), help(""));
    assert_eq!(help("scroll 100 lines"), help("scroll 127 lines"));
}
