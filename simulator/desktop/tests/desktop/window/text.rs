//! Text in the window: writing with the mouse, typing, and the clipboard.

use std::{path::Path, thread, time::Duration};

use serde_json::Value;
use tempfile::tempdir;

use super::{Server, Window, eventually};
use crate::support::{isolated, run};

type Stroke = &'static [(i64, i64)];

const A: Stroke = &[(44, 204), (57, 170), (70, 205)];
const I: Stroke = &[(58, 170), (57, 206)];
const L: Stroke = &[(46, 170), (46, 205), (70, 206)];
const M: Stroke = &[(42, 203), (48, 170), (58, 194), (68, 170), (74, 206)];
const SPACE: Stroke = &[(40, 190), (75, 190)];
const SEVEN: Stroke = &[(100, 171), (126, 170), (110, 206)];

/// Plays Egg Toss until it asks for the player's name.
fn ask_for_name<'a>(server: &'a Server, folder: &Path) -> Window<'a> {
    let window = Window::open_with(server, folder, "dummy", &["--app", "egg-toss"]);
    window.click_on("Play");
    // The first egg waits for a move, and is caught wherever the bar is.
    window.send("sleep 0.5 key Left");
    eventually("a catch", || {
        thread::sleep(Duration::from_millis(500));
        (window.dump()["state"]["score"].as_u64() > Some(0)).then_some(())
    });
    // Game > End.
    window.send("key Right");
    window.click((20, 5));
    window.send("key Down Down Down space");
    eventually("the result", || {
        thread::sleep(Duration::from_millis(500));
        window.dump()["alert"].is_object().then_some(())
    });
    // Space answers the alert as Action, and is text from then on.
    window.send("sleep 0.5 key space");
    window
}

fn best_player(folder: &Path) -> Value {
    let json = run(folder, &["scores", "--json", "--app", "egg-toss"]).stdout;
    let mut scores: Value = serde_json::from_str(&json).unwrap();
    scores["apps"][0]["leaderboards"][0]["standings"][0]["name"].take()
}

/// The To Do example, which is a program of its own, with a new item open.
fn new_item<'a>(server: &'a Server, folder: &Path) -> Window<'a> {
    let program = Path::new(env!("CARGO_BIN_EXE_palmetto")).with_file_name("todo");
    assert!(program.exists(), "this test needs `cargo build -p todo`");
    let window = Window::of(
        server,
        isolated(program, folder).args(["--app", "todo", "--mute"]),
    );
    window.click_on("New");
    window.send("sleep 0.5");
    window
}

fn field_text(window: &Window) -> Value {
    let form = window.dump()["form"].take();
    let mut objects = form["objects"].as_array().unwrap().iter();
    objects.find(|it| it["kind"] == "field").unwrap()["text"].clone()
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn name_typed_on_a_real_keyboard_reaches_the_leaderboard() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let window = ask_for_name(&server, folder.path());
    window.send("key A quotedbl space backslash x BackSpace b Return ctrl+q");
    window.expect_exit(0);
    assert_eq!(best_player(folder.path()), r#"A" \b"#);
    let table = run(folder.path(), &["scores"]).stdout;
    assert!(table.contains(r#"1  A" \b  "#), "{table}");
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn name_written_on_the_silkscreen_reaches_the_leaderboard() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let window = ask_for_name(&server, folder.path());
    window.write(&[M, I, L, A]);
    window.click_on("Done");
    window.send("key ctrl+q");
    window.expect_exit(0);
    assert_eq!(best_player(folder.path()), "Mila");
}

#[test]
#[ignore = "needs Xvfb, xdotool and the To Do example: `make test-rust` runs it"]
fn to_do_item_written_on_the_silkscreen_is_there_after_a_restart() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let window = new_item(&server, folder.path());
    window.write(&[M, A, I, L, SPACE, SEVEN]);
    window.click_on("Done");
    window.send("key ctrl+q");
    window.expect_exit(0);

    let window = new_item(&server, folder.path());
    window.send("key Escape");
    let list = window.dump()["form"].to_string();
    assert!(list.contains(r#""Mail 7""#), "{list}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and the To Do example: `make test-rust` runs it"]
fn keys_edit_a_field_as_in_any_editor() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let window = new_item(&server, folder.path());
    for (keys, text) in [
        ("a b space c d Home 1 End 2", "1ab cd2"),
        ("ctrl+Left x ctrl+Delete", "1ab x"),
        ("ctrl+BackSpace e f shift+Home Delete g", "g"),
    ] {
        window.send(&format!("key {keys}"));
        assert_eq!(field_text(&window), text, "{keys}");
    }
    window.send("key ctrl+Return");
    assert_eq!(window.dump()["state"]["count"], 1);
}

#[test]
#[ignore = "needs Xvfb, xdotool and the To Do example: `make test-rust` runs it"]
fn text_copied_in_another_window_is_pasted_as_one_change_by_key_and_by_menu() {
    let (server, folders) = (Server::start(), [(); 2].map(|()| tempdir().unwrap()));
    let source = new_item(&server, folders[0].path());
    source.send("key t e a ctrl+a ctrl+c");
    assert_eq!(field_text(&source), "tea");

    let window = new_item(&server, folders[1].path());
    // The fourth item of the Edit menu is Paste.
    window.send("key x F1 Down Down Down Down Return");
    assert_eq!(field_text(&window), "xtea");
    window.send("key y ctrl+v");
    assert_eq!(field_text(&window), "xteaytea");
    window.send("key ctrl+z");
    assert_eq!(field_text(&window), "xteay");
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn mouse_writes_on_the_keyboards_page_and_the_keys_edit_through_the_clipboard() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    server.set_layout("pl");
    let window = Window::open_with(&server, folder.path(), "dummy", &["--app", "attractor"]);
    for text in ["Contest", "Write"] {
        window.click_on(text);
        window.send("sleep 0.5");
    }
    let i: &[_] = &[(40, 85), (39, 120)];
    let a = &[(30, 120), (44, 85), (58, 121)];
    let m = &[(30, 120), (36, 85), (46, 110), (56, 85), (62, 120)];
    window.write(&[i, &[(30, 100), (70, 101)], a, m]);
    assert_eq!(window.dump()["keyboard"]["text"], "I Am");
    window.send("key shift+Left shift+Left ctrl+x ctrl+v ctrl+v Lstroke");
    assert_eq!(window.dump()["keyboard"]["text"], "I AmAmL");
}
