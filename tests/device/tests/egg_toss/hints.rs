//! What Egg Toss tells a new player.

use super::*;

#[test]
fn game_waits_for_a_move_and_answers_a_throw_by_asking_for_one() {
    for (throw, first_move) in [
        ("press action", "press right"),
        ("tap \"Throw\"", "tap 30 60"),
    ] {
        let mut handheld = Handheld::in_app("egg-toss", 1);
        let waiting = handheld.run("tap \"Play\"\nwait 60000").state();
        assert_eq!(waiting["news"], "Move the bar to start");
        assert_eq!(handheld.run(throw).state()["news"], "Move the bar first!");
        assert_eq!(handheld.run("wait 5000").state(), waiting);
        assert_eq!(
            (&waiting["phase"], &waiting["eggs"]),
            (&json!("ready"), &json!([]))
        );
        let state = handheld.run(first_move).run("wait 1500").state();
        assert_eq!(eggs(&state, false).len(), 1);
    }
}

#[test]
fn hints_on_juggling_show_until_the_player_has_thrown() {
    let mut handheld = playing(1);
    let says = |text: &'static str| move |_: &Handheld, state: &Value| state["news"] == text;
    play_until(&mut handheld, says("Juggle two, and a catch pays 2!"));
    play_until(&mut handheld, says("Press Action or tap Throw!"));
    handheld.assert_golden("egg-toss-how-to-throw");
    assert_eq!(
        handheld.run("press action").state()["news"],
        "The farm at sunrise"
    );
}

#[test]
fn player_is_warned_before_the_miss_that_ends_the_game() {
    let mut handheld = playing(1);
    let mut state = handheld.state();
    while state["news"] != "One miss ends the game!" {
        assert_ne!(state["phase"], "over");
        state = handheld.run("wait 100").state();
    }
    assert!(number(&state["top_score"]) >= 3.0);
    assert!((0.0..number(&state["level"])).contains(&number(&state["score"])));
    handheld.assert_golden("egg-toss-last-chance");
}
