//! A class's contest: on the entrants' devices here, and on the judge's in judging.rs.

mod judging;

use palmetto_tests::Handheld;
use serde_json::Value;

fn in_contest(code: &str) -> Handheld {
    let mut handheld = Handheld::in_app("attractor", 0);
    handheld.run(&format!("tap \"Contest\"\ntype \"{code}\\n\""));
    handheld
}

fn add_player(handheld: &mut Handheld, name: &str) {
    handheld.run(&format!(
        "tap \"Add\"\ntype {}\ntap \"Done\"",
        Value::from(name)
    ));
}

/// Plays from the title until the alert that ends the try.
fn last_for(handheld: &mut Handheld, millis: u32) -> &mut Handheld {
    handheld.run(&format!(
        "tap \"Play\"\npen down 80 60\npen up\nwait {}\npress menu\ntap \"End\"",
        millis - 10
    ))
}

/// Takes the current player's turn, from the title and back.
fn turn(handheld: &mut Handheld, millis: u32) {
    last_for(handheld, millis).run("tap \"OK\"\ntap \"Done\"");
}

fn board(handheld: &Handheld) -> Vec<String> {
    let board = handheld.state()["leaderboard"].take();
    let row = |it: &Value| format!("{} {}", it["name"], it["texts"][0]).replace('"', "");
    board.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn name_is_given_before_the_first_try_and_shows_in_play() {
    let mut handheld = in_contest("CUP3");
    handheld.assert_golden("contest-title-empty");
    handheld.run("tap \"Play\"\ntap \"Cancel\"");
    assert_eq!(handheld.state()["phase"], "title");
    handheld
        .run("tap \"Play\"\ntype \"Christopher Lees and more\"")
        .assert_golden("contest-name");
    handheld
        .run("tap \"Done\"")
        .assert_golden("attractor-contest-in-play");
    let state = handheld.state();
    assert_eq!(
        (&state["phase"], &state["player"]),
        (&"playing".into(), &"Christopher Lees".into())
    );
}

#[test]
fn every_way_to_another_try_asks_who_is_playing_and_a_try_stays_with_its_player() {
    let mut handheld = in_contest("CUP");
    add_player(&mut handheld, "Carl");
    last_for(&mut handheld, 5000).assert_golden("contest-result");
    handheld.run("tap \"OK\"\ntap \"Play Again\"");
    assert_eq!(handheld.dump()["form"]["title"], "Contest CUP");

    add_player(&mut handheld, "Dora");
    handheld
        .run("tap \"Play\"\npen down 80 60\npen up\nwait 29990\npress menu\ntap \"New\"")
        .assert_golden("contest-title");
    assert_eq!(board(&handheld), ["Dora 0:30", "Carl 0:05"]);

    // Dora quits in her next try, and Carl takes the device.
    handheld
        .run("tap \"Play\"\npen down 80 60\npen up\nwait 32000\nfocus off")
        .restart(1)
        .run("launch attractor\ntap \"Carl\"");
    handheld.assert_golden("contest-title-resume");
    last_for(handheld.run("tap \"Play\""), 6000);
    assert_eq!(board(&handheld), ["Dora 0:32", "Carl 0:06"]);
}

#[test]
fn try_under_the_wrong_name_can_be_given_to_its_player_after_a_restart() {
    for (millis, expected) in [
        (2000, ["Carl 0:05", "Dora 0:02"]),
        (9000, ["Dora 0:09", "Carl 0:05"]),
    ] {
        let mut handheld = in_contest("CUP");
        add_player(&mut handheld, "Carl");
        turn(&mut handheld, 5000);
        turn(&mut handheld, millis);
        handheld
            .restart(1)
            .run("launch attractor\ntap \"Scores\"\ntap \"Not Me\"");
        if millis == 9000 {
            handheld.assert_golden("contest-whose-try");
        }
        add_player(&mut handheld, "Dora");
        assert_eq!(board(&handheld), expected);
    }
}

#[test]
fn player_who_would_end_anothers_kept_try_is_told_whose_it_is() {
    let mut handheld = in_contest("CUP");
    add_player(&mut handheld, "Christopher Lees");
    handheld.run("tap \"Play\"\npen down 80 60\npen up\nwait 5000\nfocus off");
    add_player(handheld.restart(1).run("launch attractor"), "Ben");
    handheld
        .run("tap \"Play\"")
        .assert_golden("contest-replace");
    let message = handheld.dump()["alert"]["message"].to_string();
    assert!(message.contains("Player: Christopher Lees"), "{message}");
}

#[test]
fn players_of_one_name_on_one_device_have_a_row_each() {
    let mut handheld = in_contest("CUP");
    for millis in [3000, 5000] {
        add_player(&mut handheld, "Anna");
        turn(&mut handheld, millis);
    }
    assert_eq!(board(&handheld), ["Anna 0:05", "Anna 0:03"]);
    let rows = handheld.state()["leaderboard"].take();
    assert_ne!(rows[0]["tag"], rows[1]["tag"]);
    let tag = rows[1]["tag"].as_str().unwrap();
    turn(handheld.run(&format!("tap \"#{tag} Anna\"")), 7000);
    handheld.run("tap \"Rename\"\ntype \"Anna B\\n\"");
    assert_eq!(board(&handheld), ["Anna B 0:07", "Anna 0:05"]);
}

#[test]
fn one_device_ranks_a_whole_class_and_opens_at_the_newest_try() {
    let mut handheld = in_contest("CUP");
    for number in 1..=66 {
        add_player(&mut handheld, &format!("Kid {number}"));
        turn(&mut handheld, 35_000 - 500 * number);
    }
    assert_eq!(
        board(&handheld)[63..],
        ["Kid 64 0:03.00", "Kid 65 0:02.50", "Kid 66 0:02.00"]
    );
    handheld
        .run("tap \"Scores\"")
        .assert_golden("contest-board");
    let top = |handheld: &Handheld| {
        let objects = handheld.dump()["form"]["objects"].take();
        objects
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["kind"] == "table")
            .unwrap()["top"]
            .clone()
    };
    assert_eq!(top(&handheld), 56);
    assert_eq!(
        top(handheld.run("wait 500\npen down 60 30\npen move 60 140\npen up")),
        46
    );
}

#[test]
fn code_is_explained_and_can_be_cancelled_and_one_in_other_letters_is_refused() {
    let mut handheld = Handheld::in_app("attractor", 0);
    handheld
        .run("tap \"Contest\"")
        .assert_golden("contest-code");
    handheld.run("type \"CUP\"\ntap \"Cancel\"");
    assert!(handheld.state()["contest"].is_null());
    handheld.run("tap \"Contest\"\ntype \"Кубок3\\n\"");
    assert_eq!(handheld.dump()["keyboard"]["text"], "");
    assert!(handheld.state()["contest"].is_null());
    assert_eq!(
        handheld.run("type \"kubok3\\n\"").state()["contest"],
        "KUBOK3"
    );
}

#[test]
fn contest_outlasts_a_restart_and_unchanged_options_until_it_is_left() {
    let mut handheld = in_contest("šum");
    handheld
        .run("tap \"Options\"")
        .assert_golden("attractor-options-in-contest");
    handheld
        .run("tap \"OK\"")
        .restart(1)
        .run("launch attractor");
    assert_eq!(handheld.state()["contest"], "ŠUM");
    assert_eq!(
        handheld.run("tap \"Leave\"").dump()["form"]["title"],
        "Attractor"
    );
    assert!(handheld.restart(2).run("launch attractor").state()["contest"].is_null());
}
