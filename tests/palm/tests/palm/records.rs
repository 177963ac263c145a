//! The database of saved data.

use palmetto_palm_tests::{Database, Event, Model, Palm};

use crate::player::{HOME, MENU, POWER, Player, installed_on};

const SAVE_FAILED: &str = r#"warn "Your records cannot be saved. This Palm's memory may be full.""#;

/// A game of Attractor that has lasted the given time, and has not been saved yet.
fn playing(palm: Palm, millis: u32) -> Player {
    let mut player = Player::unchecked("attractor", palm);
    // A game counts only once it has had an attractor. The stroke takes 100 ms.
    player.tap("Play").stroke(&[(80, 60)]).wait(millis - 100);
    player
}

fn blank() -> Palm {
    crate::player::installed("attractor")
}

fn with_record() -> Palm {
    let mut player = playing(blank(), 1000);
    player.press(MENU).tap("End").wait(1000);
    player.tap("OK").wait(1000).tap("Cancel");
    player.quit()
}

#[test]
fn database_belongs_to_the_application_and_is_backed_up() {
    const BACKUP: u16 = 8;
    let mut palm = playing(with_record(), 2000).quit();
    assert_eq!(palm.system.records().len(), 1);
    let [application, data] = palm.system.databases() else {
        panic!()
    };
    assert_eq!(
        (data.name.as_str(), data.creator),
        ("PtAt-attractor", application.creator)
    );
    assert_eq!(
        [application.attributes & BACKUP, data.attributes & BACKUP],
        [BACKUP; 2]
    );
}

/// Leaves this many bytes of storage free.
fn leave_free(palm: &mut Palm, bytes: usize) {
    palm.system.storage_size = palm.system.storage_used() + bytes;
}

/// The free storage in which one more copy of a game in play just fits, with its database and a placeholder.
fn room_for_one_copy(record: &[u8]) -> usize {
    let mut palm = blank();
    palm.system.add_database("PtAt-attractor", record);
    let mut palm = playing(palm, 1100).palm;
    palm.send(POWER);
    palm.system.records()[0].len() + Database::HEADER_SIZE + 1
}

#[test]
fn reset_at_any_step_of_a_save_leaves_the_old_record_or_the_new() {
    let record = with_record().system.records().remove(0);
    let (plenty, little) = (1 << 20, room_for_one_copy(&record));
    for (model, database, free) in [
        (Model::TUNGSTEN_T, None, plenty),
        (Model::TUNGSTEN_T, Some("PtAt-attractor"), plenty),
        (Model::TUNGSTEN_T, Some("PtAt-attractor"), little),
        (Model::TX, Some("PtAt-attractor"), plenty),
        (Model::TX, Some("PtAt-attractor"), little),
        // An earlier reset has deleted the main database, and left the spare one.
        (Model::TX, Some("PtAt+attractor"), little),
    ] {
        let (old, mut found) = (database.map(|_| 1000), Vec::new());
        for traps in 0.. {
            let mut palm = installed_on(model, "attractor");
            if let Some(name) = database {
                palm.system.add_database(name, &record);
            }
            leave_free(&mut palm, free);
            let mut palm = playing(palm, 1100).palm;
            palm.system.traps_until_reset = Some(traps);
            palm.send(POWER);
            if palm.is_running() {
                assert_eq!(palm.system.records().len(), 1, "a second copy is left");
                break;
            }
            let mut player = Player::unchecked("attractor", palm);
            found.push((player.state()["record_ms"].as_u64(), player.kept_millis()));
        }
        found.dedup();
        // The game and its record are saved together as the Palm goes off.
        let expected = [(old, None), (Some(1100), Some(1100))];
        assert_eq!(found, expected, "{model:?} with {free} bytes free");
    }
}

#[test]
fn save_succeeds_whenever_one_new_copy_fits_and_otherwise_leaves_the_old_one() {
    let record = with_record().system.records().remove(0);
    let room = room_for_one_copy(&record);
    for free in (0..2 * room + 20).step_by(room / 8).chain([room - 1, room]) {
        let mut palm = blank();
        palm.system.add_database("PtAt-attractor", &record);
        leave_free(&mut palm, free);
        let mut player = playing(palm, 1100);
        let (warning, expected) = if free >= room {
            ("", (Some(1100), Some(1100)))
        } else {
            (SAVE_FAILED, (Some(1000), None))
        };
        player.send(POWER, &format!("focus off\n{warning}\nfocus on"));
        player.palm.system.traps_until_reset = Some(0);
        player.palm.send(POWER);
        let mut player = Player::unchecked("attractor", player.palm);
        let found = (player.state()["record_ms"].as_u64(), player.kept_millis());
        assert_eq!(found, expected, "with {free} bytes free");
    }
}

#[test]
fn saving_goes_on_while_there_is_room_for_only_one_more_copy() {
    let mut palm = playing(with_record(), 1100).quit();
    let length = palm.system.records()[0].len();
    leave_free(&mut palm, Database::HEADER_SIZE + length * 3 / 2);
    let mut player = Player::unchecked("attractor", palm);
    for millis in [1100, 1200, 1300] {
        assert_eq!(player.kept_millis(), Some(millis));
        player.wait(100);
        player = player.restart();
    }
}

#[test]
fn game_in_play_is_stored_every_24_seconds_and_outlasts_a_reset() {
    let mut player = playing(blank(), 23_000);
    assert_eq!(player.palm.system.records().len(), 0);
    player.wait(3000);
    let mut palm = player.palm;
    palm.system.traps_until_reset = Some(0);
    palm.send(POWER);
    let kept = Player::unchecked("attractor", palm).kept_millis();
    assert_eq!(kept, Some(24_000));
}

/// Checks that the user is told of a damaged record, and that it stays behind the record of the next save.
#[track_caller]
fn assert_is_told_of_and_kept(palm: Palm, damaged: Vec<u8>) {
    let mut player = Player::unchecked("attractor", palm);
    player
        .run(r#"warn "Your saved data was damaged. What was whole is recovered, and the rest is kept aside.""#)
        .tap("OK");
    let mut palm = playing(player.quit(), 1000).quit();
    assert_eq!(palm.system.records()[1..], [damaged]);
}

#[test]
fn damaged_record_is_kept_behind_the_new_one_and_told_of_once() {
    let mut palm = with_record();
    let damaged = palm.system.records()[0][..20].to_vec();
    palm.system.replace_record(&damaged);
    assert_is_told_of_and_kept(palm, damaged);
}

#[test]
fn damaged_record_that_only_the_spare_database_has_is_kept_too() {
    let damaged = with_record().system.records()[0][..20].to_vec();
    let mut palm = installed_on(Model::TX, "attractor");
    palm.system.add_database("PtAt+attractor", &damaged);
    assert_is_told_of_and_kept(palm, damaged);
}

#[test]
fn newer_record_is_never_written_over() {
    let mut newer = b"PLMT\xFF\x00".to_vec();
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    let mut palm = with_record();
    palm.system.replace_record(&newer);
    let mut player = Player::unchecked("attractor", palm);
    player.run(r#"warn "Your saved data cannot be used, because a newer Palmetto wrote it (format 255). New records will not be saved.""#);
    player.tap("OK").tap("Play").wait(1500).palm.send(HOME);
    assert_eq!(player.palm.system.records(), [newer]);
}

#[test]
fn full_memory_is_told_of_and_the_save_is_tried_again_on_leaving() {
    let mut player = playing(with_record(), 2000);
    let old = player.palm.system.records();
    leave_free(&mut player.palm, 0);
    player.send(POWER, &format!("focus off\n{SAVE_FAILED}\nfocus on"));
    assert_eq!(player.palm.system.records(), old);
    player.palm.system.storage_size *= 2;
    assert_eq!(player.restart().kept_millis(), Some(2000));
}

#[test]
fn stop_that_comes_with_no_key_saves_too() {
    let mut palm = playing(blank(), 1500).palm;
    palm.send(Event::Stop);
    assert_eq!(
        Player::unchecked("attractor", palm).kept_millis(),
        Some(1500)
    );
}
