//! The app that a device starts in after a restart.

use super::*;

#[test]
fn restart_returns_to_a_game_that_was_in_front_one_tap_from_going_on() {
    for (app, start) in GAMES {
        for stop in ["focus off", "press menu", "wait 4000"] {
            let mut handheld = Handheld::in_app(app, 1);
            handheld.run(start).run("wait 500\ntap 4 60").run(stop);
            for seed in [2, 3] {
                assert_eq!(handheld.restart(seed).dump()["app"], app, "{stop}");
                assert_eq!(handheld.state()["phase"], "title");
            }
            resume(&mut handheld);
            assert!(is_in_game(&handheld), "{app}, {stop}");
        }
    }
}

#[test]
fn restart_shows_the_launcher_after_home_another_app_or_the_games_end() {
    for leave in [
        "press home",
        "press menu\npress home",
        "launch egg-toss",
        "press menu\ntap \"End\"",
    ] {
        let mut handheld = paused();
        handheld.run("focus on").run(leave);
        assert_eq!(handheld.restart(2).dump()["app"], "launcher", "{leave}");
    }
    let mut handheld = paused();
    handheld.restart(2).run("press home").restart(3);
    assert_eq!(handheld.dump()["app"], "launcher");
    assert!(offers_resume(handheld.run("launch attractor")));
}

#[test]
fn second_window_that_opens_on_a_game_in_play_does_not_take_it() {
    let mut first = paused();
    first.run("focus on");
    let mut second = first.second_window(2);
    assert!(offers_resume(second.run("wait 5000")));
    first.hear_from(second.run("press home")).run("wait 100");
    assert_eq!(first.state()["phase"], "playing");
    assert_eq!(first.run("focus off").restart(3).dump()["app"], "attractor");
}

#[test]
fn import_brings_no_game_to_return_to() {
    let (mut source, mut other) = (paused(), paused());
    let saved = source.device().saved_data().to_vec();
    other.run("focus on\npress home");
    other.device().import(&saved).unwrap();
    assert_eq!(other.run("wait 0").restart(2).dump()["app"], "launcher");
}
