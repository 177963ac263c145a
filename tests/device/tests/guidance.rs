//! The games say what to do next, and offer only what applies.

use palmetto_tests::Handheld;
use serde_json::json;

fn menu(handheld: &mut Handheld) -> serde_json::Value {
    let items = handheld.run("press menu").dump()["menu"]["items"].take();
    handheld.run("press menu");
    items
}

#[test]
fn after_half_a_turn_the_strips_arrows_and_the_hints_lead_to_a_solid_that_scores() {
    let mut handheld = Handheld::in_app("attractor", 1);
    handheld.run("tap \"Options\"\ntap \"3D\"\ntap \"OK\"\ntap \"Play\"");
    handheld.run(
        "tap 20 135\ntap 80 28\ntap 140 135\npen down 10 155\npen move 138 155\npen up\ntap 150 60",
    );
    assert_eq!(handheld.state()["volume"], 0);
    handheld.assert_golden("attractor-3d-half-turn");
    handheld
        .run("tap 155 155\ntap 155 155")
        .assert_golden("attractor-3d-edge-on");
    assert_eq!(handheld.state()["turn"], 270.0);
    assert!(handheld.run("tap 145 100\nwait 10000").state()["score"].as_u64() > Some(750));
    assert_eq!(handheld.run("tap 5 155").state()["turn"], 225.0);
}

#[test]
fn menus_and_questions_offer_only_what_applies() {
    let mut handheld = Handheld::in_app("egg-toss", 1);
    assert_eq!(menu(&mut handheld), json!(["New"]));
    assert_eq!(menu(handheld.run("tap \"Scores\"")), json!(["New"]));
    assert_eq!(
        handheld.run("tap \"Clear\"").dump()["alert"]["buttons"],
        json!(["Erase", "Cancel"])
    );
    assert_eq!(
        menu(handheld.run("launch attractor\ntap \"Learn\"")),
        json!(["End"])
    );
}

#[test]
fn free_draw_keeps_its_layout_and_its_depth_and_rule_can_be_cancelled() {
    let mut handheld = Handheld::in_app("attractor", 1);
    handheld
        .run("tap \"Free Draw\"\ntap \"Sierpinski\"\ntap \"Tetrahedron\"\ntap 155 155\ntap 30 40");
    let layout = |handheld: &Handheld| {
        ["positions", "turn", "is_3d"].map(|field| handheld.state()[field].take())
    };
    let before = layout(&handheld);
    assert_eq!(
        layout(handheld.run("tap \"Rule\"\ntap \"3D\"\ntap \"3D\"\ntap \"OK\"")),
        before
    );
    assert_eq!(
        layout(handheld.run("tap \"Rule\"\ntap \"3D\"\ntap \"Cancel\"")),
        before
    );
    for leave in ["tap \"Done\"", "focus off"] {
        handheld
            .run(leave)
            .restart(2)
            .run("launch attractor\ntap \"Free Draw\"");
        assert_eq!(layout(&handheld), before);
    }
}

#[test]
fn free_draw_has_a_hint_when_blank_and_shows_a_refusal() {
    let mut handheld = Handheld::in_app("attractor", 1);
    handheld
        .run("tap \"Free Draw\"\ntap \"Sierpinski\"\ntap \"Blank\"")
        .assert_golden("free-draw-blank");
    for index in 0..22 {
        handheld.run(&format!(
            "tap {} {}",
            15 + 25 * (index % 6),
            40 + 33 * (index / 6)
        ));
    }
    handheld.assert_golden("free-draw-refusal");
}

#[test]
fn title_behind_help_shows_a_record_that_has_come_meanwhile() {
    let mut handheld = Handheld::in_app("egg-toss", 1);
    handheld.run("press menu\ntap \"Help\"\ntap \"Instructions\"");
    let mut other = Handheld::in_app("egg-toss", 1);
    other.run("tap \"Play\"");
    while other.state()["record"] == 0 {
        other.run(&palmetto_tests::bots::next_move(&other.dump(), 0));
    }
    handheld
        .device()
        .import(other.run("focus off").device().saved_data())
        .unwrap();
    assert!(
        handheld.run("tap \"Done\"").dump()["form"]
            .to_string()
            .contains(&format!("Record: {}", other.state()["record"]))
    );
}

#[test]
fn contrast_follows_the_pen_along_its_bar_and_is_saved_once() {
    let mut handheld = Handheld::in_app("prefs", 1);
    assert_eq!(handheld.run("pen down 62 66").state()["contrast"], 10);
    assert_eq!(
        handheld.run("pen move 159 90\npen up").state()["contrast"],
        32
    );
    assert_eq!(handheld.saves(), 1);
}
