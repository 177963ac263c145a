//! Result files: what they hold, what they prove, and what the judge's device makes of them.

use palmetto_games::CONTESTS;
use palmetto_os::{SAVE_ROOM, Word};
use palmetto_shell::contest::{ContestResult, Entered, MAX_ENTRANTS, NoResult, NoRoom, Refusal};
use palmetto_tests::{Handheld, bots};

use crate::{add_player, board, in_contest, turn};

fn file_of(handheld: &mut Handheld) -> String {
    let mut text = String::new();
    CONTESTS.write_result(handheld.device(), &mut text).unwrap();
    text
}

/// A device on which one entrant has had one try.
fn entrant(code: &str, name: &str, millis: u32) -> Handheld {
    let mut handheld = in_contest(code);
    add_player(&mut handheld, name);
    turn(&mut handheld, millis);
    handheld
}

fn check(file: impl AsRef<[u8]>) -> Vec<Result<ContestResult, Refusal>> {
    let mut all = Vec::new();
    CONTESTS.check(file.as_ref(), &mut vec![0; SAVE_ROOM], &mut |found| {
        all.push(found)
    });
    all
}

fn collect(judge: &mut Handheld, file: impl AsRef<[u8]>) -> Vec<Entered> {
    let enter = |found: Result<_, _>| CONTESTS.enter(judge.device(), &found.unwrap()).unwrap();
    check(file).into_iter().map(enter).collect()
}

fn show<'h>(judge: &'h mut Handheld, code: &str) -> &'h mut Handheld {
    CONTESTS.show(judge.device(), Word::new(code));
    judge.run("wait 10")
}

/// `file` with another value on the first line that starts with `key`.
fn with_line(file: &str, key: &str, value: impl std::fmt::Display) -> String {
    let line = file.lines().find(|line| line.starts_with(key)).unwrap();
    file.replacen(line, &format!("{key} {value}"), 1)
}

/// The file of a whole try in 3D, by pen and by buttons, in which the device restarts every few moves.
fn interrupted_try() -> (String, serde_json::Value) {
    let mut handheld = in_contest("CLUB 3");
    handheld.run("tap \"Play\"\ntype \"Zoë\\n\"\nwait 500");
    for moves in 0.. {
        if !bots::is_in_game(&handheld) {
            break;
        } else if moves % 4 == 3 {
            handheld
                .run("focus off")
                .restart(moves.into())
                .run("launch attractor\ntap \"Resume\"\nwait 500");
        }
        handheld.run(&bots::next_move(&handheld.dump(), moves));
    }
    (file_of(&mut handheld), handheld.state())
}

#[test]
fn moves_of_a_try_that_was_interrupted_earn_its_result_and_no_edit_earns_more() {
    let (file, state) = interrupted_try();
    let [Ok(result)] = check(&file)[..] else {
        panic!("{:?}\n{file}", check(&file));
    };
    assert!(
        result.is_checked && result.score > 3000 && file.len() < 400,
        "{file}"
    );
    assert_eq!(state["time_ms"], result.score * 10);
    assert_eq!(state["highest_score"], result.detail);
    assert_eq!(result.player.name, Word::new("Zoë"));

    for claim in [
        "59:59.00 750".to_owned(),
        format!("0:01.00 {}", result.detail),
    ] {
        assert!(matches!(
            check(with_line(&file, "result", claim))[..],
            [Err(Refusal::FalseClaim(_))]
        ));
    }
    for at in
        (0..file.len()).filter(|&at| file.is_char_boundary(at) && file.is_char_boundary(at + 1))
    {
        for edited in ["0", "f", ""].map(|text| [&file[..at], text, &file[at + 1..]].concat()) {
            if let [Ok(other)] = check(&edited)[..] {
                assert_eq!(
                    (other.score, other.detail),
                    (result.score, result.detail),
                    "{edited}"
                );
            }
        }
    }
}

#[test]
fn file_survives_a_text_editor_and_a_bad_file_is_refused_with_its_cause() {
    let file = file_of(&mut entrant("CUP", "Ann", 3000));
    let edited = format!("\u{feff}{}\r\n\r\n", file.replace('\n', " \r\n"));
    assert_eq!(check(edited), check(&file));
    let quoted = file.replace('\n', "\n> ");
    let mail = format!("Hi Miss,\n\n> {quoted}\n{file}-- \nSent from my phone");
    assert_eq!(check(mail), [check(&file), check(&file)].concat());
    assert_eq!(check(b"\xff\xfeP\0"), [Err(Refusal::NotText)]);
    for (bad, refusal) in [
        (String::new(), Refusal::Foreign),
        ("Dear judge".into(), Refusal::Foreign),
        (file.replace("result 1", "result 2"), Refusal::Newer(2)),
        (with_line(&file, "game", "darts"), Refusal::OtherGame),
        (with_line(&file, "rules", 99), Refusal::OtherRules(99)),
        (
            with_line(&file, "name", "x".repeat(17)),
            Refusal::BadLine("name"),
        ),
        (with_line(&file, "moves", "xyz"), Refusal::BadLine("moves")),
        (file[..file.find("moves").unwrap()].into(), Refusal::Foul),
    ] {
        assert_eq!(check(&bad), [Err(refusal)], "{bad}");
    }
    assert_eq!(
        check(Handheld::new(0).device().saved_data()),
        [Err(Refusal::NoResults)]
    );
}

#[test]
fn file_holds_the_current_players_best_try_and_nothing_else() {
    let mut handheld = entrant("CUP", "Secret", 9000);
    add_player(&mut handheld, "Ann");
    let no_result = CONTESTS.write_result(handheld.device(), &mut String::new());
    assert_eq!(no_result, Err(NoResult::NoTry(Word::new("CUP"))));
    assert!(!CONTESTS.offers_result(handheld.device()));
    [3000, 5000, 4000, 2000]
        .into_iter()
        .for_each(|millis| turn(&mut handheld, millis));
    assert!(CONTESTS.offers_result(handheld.device()));
    let file = file_of(&mut handheld);
    assert!(
        file.contains("\nname Ann\nresult 0:05.00 750\n") && !file.contains("Secret"),
        "{file}"
    );
    assert!(!CONTESTS.offers_result(handheld.run("tap \"Free Draw\"").device()));
}

#[test]
fn entrants_on_devices_with_one_seed_have_a_row_each_whatever_their_names() {
    let mut judge = Handheld::new(0);
    let names = [
        "Anna",
        "Anna",
        "anna",
        "Christopher Lee",
        "Christopher Wu",
        "Иван",
        "田中",
    ];
    for (name, seconds) in names.into_iter().zip(2..) {
        let file = file_of(&mut entrant("CUP", name, 1000 * seconds));
        assert_eq!(collect(&mut judge, file), [Entered::New]);
    }
    let rows = [
        "? 0:08",
        "? 0:07",
        "Christopher Wu 0:06",
        "Christopher Lee 0:05",
        "anna 0:04",
        "Anna 0:03",
        "Anna 0:02",
    ];
    assert_eq!(board(show(&mut judge, "CUP")), rows);
    judge.assert_golden("contest-namesakes");
}

#[test]
fn result_that_is_sent_again_replaces_itself_in_whichever_order_the_files_come() {
    let mut handheld = entrant("CUP", "Ana", 3000);
    let first = file_of(&mut handheld);
    let renamed = file_of(handheld.run("tap \"Rename\"\ntype \"Anna\\n\""));
    turn(&mut handheld, 6000);
    let better = file_of(&mut handheld);
    for (files, row) in [
        ([&first, &renamed, &first], "Anna 0:03"),
        ([&first, &better, &renamed], "Anna 0:06"),
        ([&better, &renamed, &first], "Anna 0:06"),
    ] {
        let mut judge = Handheld::new(0);
        files
            .into_iter()
            .for_each(|file| _ = collect(&mut judge, file));
        assert_eq!(board(show(&mut judge, "CUP")), [row]);
    }
    assert_eq!(collect(&mut handheld, &first), [Entered::Known]);
    assert_eq!(file_of(&mut handheld), better);
}

#[test]
fn try_that_was_sent_under_the_wrong_name_counts_once_when_both_players_send_again() {
    let mut handheld = entrant("CUP", "Anna", 3000);
    turn(&mut handheld, 6000);
    let wrong = file_of(&mut handheld);
    handheld.run("tap \"Scores\"\ntap \"Not Me\"\ntap \"Add\"\ntype \"Ben\\n\"\ntap \"Done\"");
    let ben = file_of(&mut handheld);
    let anna = file_of(handheld.run("tap \"Anna\""));
    for files in [[&wrong, &ben, &anna], [&anna, &ben, &wrong]] {
        let mut judge = Handheld::new(0);
        files
            .into_iter()
            .for_each(|file| _ = collect(&mut judge, file));
        assert_eq!(board(show(&mut judge, "CUP")), ["Ben 0:06", "Anna 0:03"]);
    }
}

#[test]
fn not_me_moves_this_devices_try_and_never_an_imported_one() {
    for (first, second) in [("Anna", "Zoë"), ("Zoë", "Anna")] {
        let mut devices = [entrant("CUP", first, 3000), entrant("CUP", second, 6000)];
        if first != "Anna" {
            devices.reverse();
        }
        let [mut own, mut other] = devices;
        own.device().import(other.device().saved_data()).unwrap();
        own.run("tap \"Scores\"\ntap \"Not Me\"\ntap \"Add\"\ntype \"Ben\\n\"");
        let rows = board(&own);
        let mut names: Vec<_> = rows.iter().flat_map(|row| row.split(' ').next()).collect();
        names.sort_unstable();
        assert_eq!(names, ["Ben", "Zoë"]);
    }
}

#[test]
fn judge_ranks_hundreds_of_long_names_and_is_told_when_there_is_no_more_room() {
    let file = with_line(
        &file_of(&mut entrant("TOURNAMENT", "A", 30_000)),
        "name",
        "Christopher Lees",
    );
    let mut judge = Handheld::new(0);
    let mut enter = |number: usize| {
        let result = check(with_line(&file, "entrant", u32::MAX as usize - number))[0].unwrap();
        CONTESTS.enter(judge.device(), &result)
    };
    (0..MAX_ENTRANTS).for_each(|number| assert_eq!(enter(number), Ok(Entered::New)));
    assert_eq!(
        [enter(MAX_ENTRANTS), enter(0)],
        [Err(NoRoom::InContest), Ok(Entered::Known)]
    );
    assert_eq!(board(show(&mut judge, "TOURNAMENT")).len(), MAX_ENTRANTS);
}

#[test]
fn judge_sees_each_code_with_its_count_and_can_remove_one_row() {
    let mut judge = Handheld::new(0);
    for (code, name, millis) in [
        ("CUP", "Ann", 3000),
        ("CUP", "Bo", 5000),
        ("CPU", "Cy", 4000),
    ] {
        collect(&mut judge, file_of(&mut entrant(code, name, millis)));
    }
    show(&mut judge, "CPU")
        .run("tap \"CPU (1)\"")
        .assert_golden("contest-codes");
    judge
        .run("tap \"CUP (2)\"\ntap \"Bo\"")
        .assert_golden("contest-entrant");
    assert_eq!(board(judge.run("tap \"Remove\"\ntap \"Cancel\"")).len(), 2);
    judge
        .run("tap \"Bo\"\ntap \"Remove\"\ntap \"Erase\"")
        .restart(1)
        .run("launch attractor");
    assert_eq!(board(&judge), ["Ann 0:03"]);
}

#[test]
fn board_shows_whatever_the_judge_was_doing_and_a_game_waits() {
    let file = file_of(&mut entrant("CUP", "Ann", 3000));
    for doing in [
        "tap \"Free Draw\"",
        "tap \"Options\"",
        "launch egg-toss",
        "tap \"Play\"\nwait 4000",
    ] {
        let mut judge = Handheld::in_app("attractor", 0);
        collect(judge.run(doing), &file);
        assert_eq!(
            show(&mut judge, "CUP").dump()["form"]["title"],
            "Contest",
            "{doing}"
        );
        assert_eq!(board(&judge), ["Ann 0:03"]);
        if doing.contains("Play") {
            assert_eq!(
                judge.run("tap \"Done\"\ntap \"Resume\"").state()["time_ms"],
                4010
            );
        }
    }
}

#[test]
fn whole_save_gives_each_of_its_entrants_checked() {
    let mut shared = entrant("CUP", "Ann", 3000);
    add_player(&mut shared, "Bo");
    turn(&mut shared, 5000);
    let mut judge = Handheld::new(0);
    assert_eq!(
        collect(&mut judge, shared.device().saved_data()),
        [Entered::New; 2]
    );
    assert_eq!(collect(&mut judge, file_of(&mut shared)), [Entered::Known]);
    assert_eq!(
        show(&mut judge, "CUP").state()["leaderboard"][1]["checked"],
        true
    );
}

#[test]
fn released_save_is_taken_once_as_not_checked_and_its_row_can_be_removed() {
    let save = include_bytes!("../../../fixtures/format-2.sav");
    let (mut judge, mut owner) = (Handheld::new(0), Handheld::new(0));
    owner.device().merge(save).unwrap();
    for device in [&mut judge, &mut owner] {
        collect(device, save);
        assert!(
            collect(device, save)
                .iter()
                .all(|&entered| entered == Entered::Known)
        );
        let rows = show(device, "CLUB 3").state()["earlier_leaderboard"].take();
        assert_eq!(
            (&rows[0]["name"], &rows[0]["checked"]),
            (&"Zoë".into(), &false.into())
        );
        device.run("tap \"Zoë\"\ntap \"Remove\"\ntap \"Erase\"");
        let left = device.state()["earlier_leaderboard"].take();
        assert_eq!(left.as_array().unwrap()[..], rows.as_array().unwrap()[1..]);
    }
}

#[test]
fn earlier_results_are_counted_under_their_code_and_ranked_apart() {
    let save = include_bytes!("../../../fixtures/format-2.sav");
    let mut judge = Handheld::new(0);
    collect(&mut judge, save);
    show(&mut judge, "CLUB 3").assert_golden("contest-earlier");
    let earlier = judge.state()["earlier_leaderboard"].take();
    let count = earlier.as_array().unwrap().len();

    collect(&mut judge, file_of(&mut entrant("CLUB 3", "Ann", 2000)));
    let mut tallies = Vec::new();
    CONTESTS.tally(judge.device(), &mut |it| {
        tallies.push((it.code, it.entrants, it.earlier))
    });
    assert!(tallies.contains(&(Word::new("CLUB 3"), count + 1, count)));
    assert_eq!(board(show(&mut judge, "CLUB 3")), ["Ann 0:02"]);
    judge.run(&format!(
        "tap \"CLUB 3 (1)\"\ntap \"CLUB 3 ({count} earlier)\""
    ));
    assert!(judge.device().locate("Zoë").is_some() && judge.device().locate("Ann").is_none());

    // A second judge who collects the first judge's save keeps the two apart too.
    let mut second = Handheld::new(0);
    collect(&mut second, judge.device().saved_data());
    assert_eq!(board(show(&mut second, "CLUB 3")), ["Ann 0:02"]);
    assert_eq!(second.state()["earlier_leaderboard"], earlier);

    judge.run("tap \"Current\"\ntap \"Clear\"\ntap \"Erase\"");
    assert!(board(&judge).is_empty());
    assert_eq!(judge.state()["earlier_leaderboard"], earlier);
    second.run("tap \"Earlier\"\ntap \"Clear\"\ntap \"Erase\"");
    assert_eq!(board(&second), ["Ann 0:02"]);
    assert_eq!(second.state()["earlier_leaderboard"], serde_json::json!([]));
}

/// If this fails, Attractor's rules have changed. Raise `rules` in its `CONTESTS`, and make a new example.
#[test]
fn manuals_example_earns_what_it_claims() {
    let file = include_str!("../../../fixtures/result-1.txt");
    assert!(include_str!("../../../../docs/leaderboards.md").contains(file));
    assert_eq!(check(file)[0].unwrap().score, 10270);
}
