//! A game outlasts a restart, and counts once.

mod kept_bytes;
mod starting;

use palmetto_store::{KeptState, SAVE_ROOM, Store};
use palmetto_tests::{
    Handheld,
    bots::{GAMES, is_in_game, next_move},
    readers::{resealed, sealed},
};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::Value;

fn resume(handheld: &mut Handheld) {
    let at = handheld
        .device()
        .locate("Resume")
        .expect("Resume is offered");
    handheld.run(&format!("pen down {} {}\npen up\nseen", at.x, at.y));
}

fn offers_resume(handheld: &mut Handheld) -> bool {
    handheld.device().locate("Resume").is_some()
}

fn times(handheld: &Handheld) -> Vec<Value> {
    let board = handheld.state()["leaderboard"].take();
    board
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["values"][0].clone())
        .collect()
}

/// A game's state without what says whose each result is, which differs between devices and releases.
fn results(mut state: Value) -> Value {
    state.as_object_mut().unwrap().remove("player");
    for row in state["leaderboard"].as_array_mut().unwrap() {
        *row = row["values"].take();
    }
    state
}

/// A game of Attractor, paused at 7 s.
fn paused() -> Handheld {
    let mut handheld = Handheld::in_app("attractor", 1);
    handheld.run("tap \"Play\"\npen down 80 60\npen up\nwait 6990\nfocus off");
    handheld
}

#[test]
fn game_that_is_cut_off_at_many_moments_goes_on_to_the_pixel_as_the_uncut_one() {
    for (seed, (app, start)) in (0..12).zip(GAMES.into_iter().cycle()) {
        let [mut uncut, mut cut] = [(); 2].map(|()| Handheld::in_app(app, seed));
        let (mut random, mut moves, mut cuts) = (oorandom::Rand32::new(seed), 0, 0);
        uncut.run(start).run("seen");
        cut.run(start).run("seen");
        while is_in_game(&uncut) {
            if random.rand_range(0..4) == 0 {
                let pause = format!("wait {}\nfocus off", 10 * random.rand_range(0..9));
                uncut.run(&pause).run("focus on");
                if is_in_game(cut.run(&pause)) {
                    cuts += 1;
                    resume(cut.restart(1000 + cuts).run(&format!("launch {app}")));
                } else {
                    cut.run("focus on");
                }
            } else {
                let next = next_move(&uncut.dump(), moves);
                uncut.run(&next);
                cut.run(&next);
                moves += 1;
            }
            assert_eq!(
                results(cut.state()),
                results(uncut.state()),
                "{app}, seed {seed}, move {moves}"
            );
            // Where the closing alert stands depends on the latest taps, which a restart forgets.
            assert!(
                cut.screen() == uncut.screen() || !is_in_game(&uncut),
                "{app}, seed {seed}, move {moves}"
            );
        }
        assert!(cuts >= 3, "{app} was cut {cuts} times");
        assert_eq!(cut.dump()["alert"], uncut.dump()["alert"]);
        assert!(!offers_resume(cut.restart(0).run(&format!("launch {app}"))));
    }
}

#[test]
fn title_offers_resume_and_action_takes_it() {
    let mut handheld = paused();
    handheld.restart(2).assert_golden("attractor-resume");
    assert_eq!(handheld.run("press action").state()["time_ms"], 7000);
}

#[test]
fn starting_another_enters_the_kept_game_on_its_own_board_and_the_record_agrees() {
    let mut handheld = paused();
    handheld
        .restart(2)
        .run("launch attractor\ntap \"Free Draw\"\ntap \"Done\"");
    assert!(offers_resume(&mut handheld), "a pastime is no other game");
    handheld.run("tap \"Contest\"\ntype \"CUP\\n\"\ntap \"Play\"\ntype \"Ann\\n\"\ntap \"Play\"");
    assert_eq!(
        (times(&handheld), &handheld.state()["contest"]),
        (vec![], &"CUP".into())
    );
    handheld
        .restart(3)
        .run("launch attractor\ntap \"Cancel\"\ntap \"Leave\"");
    assert!(!offers_resume(&mut handheld));
    assert_eq!(
        (times(&handheld), &handheld.state()["record_ms"]),
        (vec![7000.into()], &7000.into())
    );
}

#[test]
fn game_that_a_second_window_resumes_or_enters_is_gone_from_the_first() {
    // A game that goes on in the second window can be taken back.
    for (choice, goes_on) in [
        ("tap \"Resume\"", true),
        ("tap \"Play\"\ntap \"Play\"", false),
    ] {
        let mut first = paused();
        let mut second = first.second_window(2);
        second.run("launch attractor").run(choice);
        first.hear_from(&second).run("focus on");
        assert_eq!(first.dump()["alert"]["title"], "Game Moved");
        assert_eq!(first.run("tap \"OK\"").state()["phase"], "title");
        assert_eq!(offers_resume(&mut first), goes_on);
    }
}

#[test]
fn window_whose_title_is_out_of_date_loses_the_game_as_it_stores() {
    let mut first = paused();
    let mut second = first.second_window(2);
    first.run("focus on");
    second
        .run("launch attractor\ntap \"Resume\"")
        .hear_from(&first);
    assert_eq!(second.state()["phase"], "title");
}

#[test]
fn kept_game_that_is_damaged_is_refused_with_a_message_and_harms_no_record() {
    let mut handheld = paused();
    handheld.run("focus on\npress menu\ntap \"New\"\nwait 2000\nfocus off");
    let mut save = handheld.device().saved_data().to_vec();
    let mut store = Store::new(vec![0; SAVE_ROOM]);
    store.merge(&save).unwrap();
    let state = store.kept("attractor", KeptState(31)).unwrap().state;
    let start = save.windows(state.len()).rposition(|it| it == state);
    save[start.unwrap() + state.len() - 1] ^= 1;
    save.truncate(save.len() - 4);
    save.extend(crc32fast::hash(&save).to_le_bytes());
    let mut handheld = Handheld::new(0);
    handheld.device().merge(&save).unwrap();
    handheld.run("launch attractor\ntap \"Cancel\"\ntap \"Resume\"");
    assert_eq!(handheld.dump()["alert"]["title"], "Cannot Resume");
    handheld.run("tap \"OK\"\ntap \"Play\"\ntap \"Play\"");
    assert_eq!(handheld.state()["phase"], "playing");
    assert_eq!(times(&handheld), [7000]);
}

#[test]
fn game_that_there_is_no_room_to_keep_says_so_once_and_nothing_unsaved_is_praised() {
    let mut handheld = Handheld::in_app("attractor", 1);
    let filler = [&b"\x01x\0\0\0\0\0\0\0\0\0\xE0\xEF"[..], &[0; 0xEFE0]].concat();
    handheld.device().merge(&sealed(&filler)).unwrap();
    handheld.run("tap \"Play\"\npen down 80 60\npen up\nwait 2000\npress menu");
    assert_eq!(handheld.dump()["alert"]["title"], "Memory Full");
    handheld.run("tap \"OK\"\npress menu\ntap \"End\"");
    assert_eq!(handheld.dump()["alert"]["title"], "Memory Full");
    assert_eq!(
        handheld.run("tap \"OK\"").dump()["alert"]["title"],
        "Game Over"
    );
}
