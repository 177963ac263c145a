//! A class's contest, on one device and on many.

use palmetto_games::CONTESTS;
use palmetto_tests::Handheld;

fn in_contest(code: &str) -> Handheld {
    let mut handheld = Handheld::in_app("attractor", 0);
    handheld.run(&format!("tap \"Contest\"\ntype \"{code}\\n\""));
    handheld
}

/// Takes a turn from the title and back.
fn turn(handheld: &mut Handheld, name: &str, millis: u32) {
    handheld.run(&format!(
        "tap \"Play\"\nwait {}\npress menu\ntap \"End\"",
        millis - 10
    ));
    handheld.run(&format!("tap \"OK\"\ntype \"{name}\\n\"\ntap \"Done\""));
}

fn board(handheld: &Handheld) -> Vec<String> {
    let board = handheld.state()["leaderboard"].take();
    let row =
        |it: &serde_json::Value| format!("{} {}", it["name"], it["texts"][0]).replace('"', "");
    board.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn board_has_each_names_best_for_a_whole_class_and_scrolls_by_pen_and_by_arrows() {
    let mut handheld = in_contest("CUP");
    for number in 1..=55 {
        turn(&mut handheld, &format!("Kid {number}"), 1000 + 500 * number);
    }
    for millis in [1200, 1700, 1100] {
        turn(&mut handheld, "KID 1", millis);
    }
    assert_eq!(
        board(&handheld)[52..],
        ["Kid 3 0:02.50", "Kid 2 0:02.00", "KID 1 0:01"]
    );
    handheld
        .run("tap \"Scores\"")
        .assert_golden("contest-board");
    let top = |handheld: &Handheld| {
        let objects = handheld.dump()["form"]["objects"].take();
        objects.as_array().unwrap().last().unwrap()["value"].clone()
    };
    assert_eq!(top(&handheld), 45, "it opens at the newest result");
    assert_eq!(
        top(handheld.run("pen down 60 30\npen move 60 140\npen up")),
        35
    );
    assert_eq!(
        top(handheld.run("press right\npress right\npress right\npress up\npress up")),
        34
    );
}

#[test]
fn judge_takes_results_and_nothing_else_from_an_entry_or_a_whole_save() {
    let mut judge = Handheld::new(0);
    for (name, millis, is_whole) in [
        ("Ann", 3000, true),
        ("Bo", 5000, false),
        ("Cy", 3000, false),
    ] {
        let mut entrant = Handheld::in_app("attractor", 0);
        turn(&mut entrant, name, 9000);
        entrant
            .run("tap \"Options\"\ntap \"3D\"\ntap \"OK\"\ntap \"Contest\"\ntype \"class b\\n\"");
        assert_eq!(CONTESTS.entry(entrant.device(), &mut [0; 4096]), None);
        turn(&mut entrant, name, millis);
        let (device, buffer) = (entrant.device(), &mut [0; 4096]);
        let entry = CONTESTS.entry(device, buffer).unwrap();
        assert_eq!(
            format!("{}-{}", entry.code, entry.name),
            format!("CLASS B-{name}")
        );
        let collected = CONTESTS.collect(
            judge.device(),
            if is_whole {
                device.saved_data()
            } else {
                entry.save
            },
        );
        assert_eq!(collected.map(|it| (it.results, it.new)), Ok((1, 1)));
    }
    assert_eq!(judge.run("wait 10").dump()["form"]["title"], "Contest");
    judge.restart(1).run("launch attractor");
    assert_eq!(board(&judge), ["Bo 0:05", "Ann 0:03.00", "Cy 0:03.00"]);
    let state = judge.run("tap \"Contest\"\ntype \"\\b\\n\"").state();
    assert!(
        state["record_ms"].is_null() && state["is_3d"] == false,
        "{state}"
    );
}

#[test]
fn contest_outlasts_a_restart_and_unchanged_options_and_shows_in_play() {
    let mut handheld = in_contest("šum");
    handheld
        .run("tap \"Options\"")
        .assert_golden("attractor-options-in-contest");
    handheld
        .run("tap \"OK\"")
        .restart(1)
        .run("launch attractor");
    assert_eq!(handheld.state()["contest"], "ŠUM");
    in_contest("WWWWWWWWW9")
        .run("tap \"Play\"")
        .assert_golden("attractor-contest-in-play");
}
