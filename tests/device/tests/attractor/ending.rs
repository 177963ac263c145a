//! How a game ends: on its picture if it was played, and with no cheer if it was not.

use super::*;

fn at_the_end() -> Handheld {
    let mut handheld = playing(1);
    play_until(handheld.run(TRIANGLE), "", |state| state["ending"] == true);
    handheld
}

fn has_alert(handheld: &Handheld) -> bool {
    !handheld.dump()["alert"].is_null()
}

#[test]
fn result_is_stored_while_the_picture_is_uncovered() {
    let mut handheld = at_the_end();
    let time = handheld.state()["time_ms"].take();
    let mut restarted = handheld.second_window(2);
    let state = restarted.run("launch attractor").state();
    assert_eq!(state["leaderboard"][0]["values"][0], time);
    assert_eq!(restarted.device().locate("Resume"), None);

    handheld.run("wait 19000").assert_golden("attractor-ending");
    assert!(!has_alert(&handheld));
    assert!(has_alert(handheld.run("wait 1000")) && is_over(&handheld.state()));
    assert_eq!(handheld.state()["time_ms"], time);
}

#[test]
fn dump_lists_what_the_picture_shows() {
    let placed = playing(1).run(TRIANGLE).state();
    let state = at_the_end().state();
    for field in ["attractors", "positions", "weights", "area"] {
        assert_eq!(state[field], placed[field], "{field}");
    }
    for list in ["pitfall_positions", "warning_positions", "dim_attractors"] {
        assert!(!has(&state, list), "{list}");
    }
}

#[test]
fn hammering_skips_neither_the_picture_nor_the_alert() {
    for press in ["tap 20 148", "press action"] {
        let mut handheld = at_the_end();
        let hammer = format!("{press}\nwait 180\n");
        assert!(!has_alert(handheld.run(&hammer.repeat(7))), "{press}");
        handheld.run("wait 100").run(&hammer.repeat(3));
        assert_eq!(handheld.dump()["alert"]["title"], "New Record", "{press}");
    }
}

#[test]
fn menu_works_on_the_picture_and_the_game_counts_once() {
    for (item, phase) in [("New", "playing"), ("End", "over")] {
        let mut handheld = at_the_end();
        let state = handheld.run(&format!("press menu \n tap {item:?}")).state();
        assert!(state["phase"] == phase && state["ending"] == false);
        assert_eq!(state["leaderboard"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn game_with_no_play_gets_a_plain_alert_and_no_record_or_place() {
    for start in [
        "tap \"Play\"",
        "tap \"Contest\"\ntype \"CUP\\n\"\ntap \"Play\"\ntype \"Ann\\n\"",
    ] {
        let mut handheld = Handheld::in_app("attractor", 1);
        handheld
            .run(start)
            .run("wait 5000 \n focus off \n focus on");
        play_until(&mut handheld, "", |state| state["score"] == 0);
        let (alert, state) = (handheld.dump()["alert"].take(), handheld.state());
        assert_eq!(alert["title"], "Game Over");
        assert_eq!(alert["buttons"], json!(["OK", "Play Again"]));
        assert!(state["record_ms"].is_null() && !has(&state, "leaderboard"));
        assert_eq!(handheld.run("tap \"OK\"").state()["phase"], "title");
    }
}
