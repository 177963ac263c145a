//! A crash costs seconds: a game resumes, and still counts once.

use palmetto_os::{Os, Ticks};
use palmetto_tests::{
    Handheld,
    bots::{GAMES, is_in_game, next_move},
};
use serde_json::Value;

const INTERVAL_MILLIS: u64 = Os::AUTOSAVE_INTERVAL.0 as u64 * Ticks::MILLIS as u64;

fn attractor() -> Handheld {
    let mut handheld = Handheld::in_app("attractor", 1);
    handheld.run("tap \"Play\"\ntap 20 135\ntap 80 28\ntap 140 135");
    handheld
}

/// Restarts and resumes the game, with no time passing in it.
fn crash_and_resume(handheld: &mut Handheld, app: &str) {
    handheld.restart(9).run(&format!("launch {app}"));
    let at = handheld.device().locate("Resume");
    let at = at.unwrap_or_else(|| panic!("{app} offers no Resume"));
    handheld.run(&format!("pen down {} {}\npen up\nseen", at.x, at.y));
}

fn time(handheld: &Handheld) -> u64 {
    handheld.state()["time_ms"].as_u64().unwrap()
}

fn result_count(handheld: &Handheld) -> usize {
    handheld.state()["leaderboard"].as_array().unwrap().len()
}

/// What the rules have made of a game so far.
fn progress(handheld: &Handheld) -> Vec<Value> {
    let state = handheld.state();
    [
        "time_ms",
        "score",
        "forms_done",
        "buttons_left",
        "eggs",
        "attractors",
        "points",
    ]
    .map(|field| state[field].clone())
    .into()
}

#[test]
fn each_game_resumes_as_it_was_at_its_last_autosave() {
    for (app, start) in GAMES {
        let mut handheld = Handheld::in_app(app, 1);
        handheld.run(start).run("seen");
        for moves in 0..5 {
            handheld.run(&next_move(&handheld.dump(), moves));
        }
        let saves = handheld.saves();
        for _ in 0..Os::AUTOSAVE_INTERVAL.0 {
            if handheld.saves() == saves {
                handheld.run("wait 10");
            }
        }
        assert_eq!(handheld.saves(), saves + 1, "{app}");
        let expected = progress(&handheld);
        crash_and_resume(handheld.run("wait 500"), app);
        assert_eq!(progress(&handheld), expected, "{app}");
    }
}

#[test]
fn game_that_crashes_again_and_again_loses_only_seconds_and_counts_once() {
    let (mut handheld, mut crashes) = (attractor(), 0);
    while is_in_game(handheld.run("wait 11990")) {
        let before = time(&handheld);
        crash_and_resume(&mut handheld, "attractor");
        assert!(before - time(&handheld) <= INTERVAL_MILLIS);
        crashes += 1;
    }
    assert!(crashes >= 3, "there were {crashes} crashes");
    handheld.restart(2).run("launch attractor\ntap \"Cancel\"");
    assert_eq!(handheld.device().locate("Resume"), None);
    assert_eq!(result_count(handheld.run("tap \"Play\"")), 1);
}

#[test]
fn new_game_after_a_crash_asks_and_then_enters_the_crashed_game() {
    let mut handheld = attractor();
    handheld.run("wait 9000").restart(2);
    handheld.run("launch attractor\ntap \"Play\"");
    assert_eq!(handheld.dump()["alert"]["title"], "Unfinished Game");
    let board = handheld.run("tap \"Play\"").state()["leaderboard"].take();
    assert_eq!(board[0]["values"][0], 8000);
}

#[test]
fn game_in_play_that_a_second_window_takes_over_counts_once() {
    for choice in ["tap \"Resume\"", "tap \"Play\"\ntap \"Play\""] {
        let mut first = attractor();
        let mut second = first.run("wait 9000").second_window(2);
        second.run("launch attractor").run(choice);
        // The first window autosaves once more before it merges.
        first.run("wait 4000").hear_from(&second);
        assert_eq!(first.dump()["alert"]["title"], "Game Moved", "{choice}");
        second.run("wait 500\npress menu\ntap \"End\"");
        first.run("wait 1000\ntap \"OK\"").hear_from(&second);
        assert_eq!(first.device().locate("Resume"), None);
        assert_eq!(result_count(&first), 1, "{choice}");
    }
}

#[test]
fn delay_thins_out_the_stores_and_changes_nothing_else() {
    let [mut prompt, mut delayed] = [attractor(), attractor()];
    delayed.device().set_autosave_delay(Ticks::from_seconds(20));
    for _ in 0..30 {
        prompt.run("wait 1000");
        delayed.run("wait 1000");
        assert_eq!(delayed.state(), prompt.state());
        assert!(delayed.screen() == prompt.screen());
    }
    assert_eq!((prompt.saves(), delayed.saves()), (7, 1));
    crash_and_resume(&mut delayed, "attractor");
    assert_eq!(time(&delayed), 24_000);
}

#[test]
fn game_that_is_paused_or_left_alone_lets_the_device_sleep() {
    assert_eq!(attractor().run("press menu").device().next_tick(), None);

    let mut handheld = Handheld::in_app("button-madness", 1);
    handheld.run("tap \"Short Game\"\nwait 60000");
    // The targets have stopped. The clock runs on, and a stalled host must not drop that time.
    assert_eq!(handheld.device().next_change(), None);
    let saves = handheld.run("wait 60000").saves();
    assert_eq!(handheld.device().next_tick(), None);
    assert_eq!(handheld.run("wait 3600000").saves(), saves);
    crash_and_resume(&mut handheld, "button-madness");
    assert_eq!(time(&handheld), 116_000);
    let next_change = handheld.run("seen\ntap 80 28").device().next_change();
    assert!(next_change.is_some(), "a tap wakes the targets");
}

#[test]
fn half_typed_name_is_on_offer_after_a_crash_for_its_own_result_only() {
    let mut handheld = attractor();
    handheld.run("wait 3000\npress menu\ntap \"End\"\ntap \"OK\"\ntype \"Barth\"\nwait 4000");
    handheld.restart(2).run("launch attractor");
    assert_eq!(handheld.dump()["keyboard"]["text"], "Barth");
    handheld.run("tap \"Cancel\"\ntap \"Play\"\npen down 80 60\npen up\nwait 5000\npress menu\ntap \"End\"\ntap \"OK\"");
    assert_eq!(handheld.dump()["keyboard"]["text"], "");
}
