//! Contests, and the board of each kind of game.

use palmetto_os::Word;

use super::*;

const ADD_PLAYER: &str = "tap \"Add\" \n type \"Ann\\n\"";

fn in_contest(seed: u64, code: &str) -> Handheld {
    let mut handheld = Handheld::in_app("attractor", seed);
    handheld.run(&format!("tap \"Contest\" \n type {code:?} \n tap \"Done\""));
    handheld.run(ADD_PLAYER);
    handheld
}

/// Plays for a few seconds from the title, and returns there.
fn play_briefly(handheld: &mut Handheld) {
    handheld.run("tap \"Play\" \n tap 80 60 \n wait 3000 \n press menu \n tap \"End\"");
    if handheld.run("tap \"OK\"").device().wants_text() {
        handheld.run("type \"Ann\\n\"");
    }
    handheld.run("tap \"Done\"");
}

fn standings(handheld: &Handheld) -> usize {
    handheld.state()["leaderboard"].as_array().unwrap().len()
}

#[test]
fn all_who_enter_a_code_face_the_same_pitfalls_whatever_they_do() {
    let pitfalls = |mut handheld: Handheld, play: &str| {
        handheld.run(r#"tap "Play""#).run(play);
        let state = handheld.run("wait 30000").state();
        assert!(has(&state, "pitfalls"));
        state["pitfalls"].clone()
    };
    let mut linked = with_options(3, &[SEED_OPTION, "3D"]);
    linked.device().pass_argument(Word::new("friday"));
    assert_eq!(linked.run(ADD_PLAYER).state()["contest"], "FRIDAY");

    let first = pitfalls(in_contest(1, "Friday"), TRIANGLE);
    assert_eq!(
        first,
        pitfalls(in_contest(2, "FRIDAY"), "tap 9 30 \n tap 99 30 \n tap 9 99")
    );
    assert_eq!(first, pitfalls(linked, TRIANGLE));
    assert_ne!(first, pitfalls(in_contest(1, "Monday"), TRIANGLE));
}

#[test]
fn each_contest_and_each_set_of_options_keeps_its_own_board_and_records() {
    let mut handheld = in_contest(1, "club3");
    assert_eq!(handheld.state()["is_3d"], true);
    play_briefly(&mut handheld);
    assert_eq!(standings(&handheld), 1);

    let is_blank =
        |handheld: &Handheld| standings(handheld) == 0 && handheld.state()["record_ms"].is_null();
    let toggle_3d = "tap \"Options\" \n tap \"3D\" \n tap \"OK\"";
    assert!(is_blank(handheld.run("tap \"Leave\"").run(toggle_3d)));
    play_briefly(&mut handheld);
    assert_eq!(standings(&handheld), 1);
    assert!(is_blank(handheld.run(toggle_3d)));

    handheld
        .restart(2)
        .run("tap \"Attractor\" \n tap \"Contest\" \n type \"CLUB3\" \n tap \"Done\"");
    assert_eq!(standings(&handheld), 1);
}

#[test]
fn after_free_draw_the_board_still_starts_a_scored_game() {
    let mut handheld = Handheld::in_app("attractor", 1);
    assert_eq!(
        handheld.run(r#"tap "Free Draw""#).state()["mode"],
        "free-draw"
    );
    handheld.run("press menu \n tap \"End\" \n tap \"Scores\" \n tap \"Play\"");
    let state = handheld.state();
    assert!(state["mode"] == "game" && state["phase"] == "playing");
}
