//! `palmetto preview` in its window.

use std::{fs, path::Path, process::Stdio, sync::mpsc::Receiver};

use tempfile::tempdir;

use super::{HOME_ICON, Server, Window, eventually};
use crate::support::{PATIENCE, lines, palmetto};

const MAIN: &str = r#"
FORM ID Shed AT (0 0 160 160) BEGIN
  CHECKBOX "Lock" ID Lock AT (10 20 60 12)
  GADGET ID Bench AT (10 60 60 40)
END
#include "loft.rcp"
MENU ID Unused BEGIN PULLDOWN "Tools" BEGIN MENUITEM "Saw" ID Saw "S" END END
ALERT ID Rust ERROR BEGIN TITLE "Rust" MESSAGE "On the ^1." BUTTONS "OK" END
"#;

fn loft(title: &str) -> String {
    format!("FORM ID Loft AT (2 80 156 78) MODAL BEGIN TITLE \"{title}\" END\n")
}

/// The window, and the events that it prints.
fn open<'a>(server: &'a Server, folder: &Path, loft: &str) -> (Window<'a>, Receiver<String>) {
    fs::write(folder.join("main.rcp"), MAIN).unwrap();
    fs::write(folder.join("loft.rcp"), loft).unwrap();
    let mut command = palmetto(folder, &["preview", "main.rcp"]);
    let mut window = Window::of(server, command.stdout(Stdio::piped()));
    let events = lines(window.process.0.stdout.take().unwrap());
    (window, events)
}

fn await_title(window: &Window, title: &str) {
    let (ask, expected) = (
        format!("getwindowname {}", window.id),
        format!("{title} - Palmetto"),
    );
    eventually(title, || {
        window
            .server
            .xdotool(&ask)
            .filter(|it| it.trim() == expected)
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn keys_and_mouse_step_through_the_file_and_work_its_controls() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let (window, events) = open(&server, folder.path(), &loft("Loft"));
    let event = || events.recv_timeout(PATIENCE).expect("an event");
    await_title(&window, "main.rcp: form Shed (1 of 4)");
    window.click((15, 25));
    assert_eq!(event(), "Selected(Lock) checked true");
    window.click((20, 70));
    assert_eq!(
        [event(), event()],
        ["PenDown(Bench, 20, 70)", "PenUp(Bench, 20, 70)"]
    );

    window.send("key Prior");
    await_title(&window, "main.rcp: alert Rust (4 of 4)");
    window.send("key Return");
    assert_eq!(event(), "Answered(Rust, 0)");
    assert_eq!(window.dump()["alert"]["message"], "On the ^1.");
    // Once this is answered, the window has also handled the screenshot key.
    window.send("sleep 0.5 key Return");
    assert_eq!(event(), "Answered(Rust, 0)");
    await_title(&window, "main.rcp: alert Rust (4 of 4)");

    // Neither an application button nor the Prefs icon leaves the page.
    window.send("key F5 F6");
    window.click((147, 206));
    assert_eq!(window.dump()["app"], "preview");

    window.send("click 4");
    await_title(&window, "main.rcp: menu Unused (3 of 4)");
    window.click((20, 19));
    assert_eq!(event(), "Command(Saw)");

    window.click(HOME_ICON);
    await_title(&window, "main.rcp: contents");
    window.click((40, 37));
    await_title(&window, "main.rcp: form Loft (2 of 4)");
    assert_eq!(window.dump()["form"]["title"], "Loft");
    window.send("key ctrl+q");
    window.expect_exit(0);
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn save_reloads_the_same_form_and_an_error_keeps_the_last_good_one() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let (window, _events) = open(&server, folder.path(), &loft("Loft"));
    window.send("key Next");
    await_title(&window, "main.rcp: form Loft (2 of 4)");

    // Saved by renaming, with a new form that moves both the place and the automatic id of ours.
    let (draft, file) = (folder.path().join("draft"), folder.path().join("loft.rcp"));
    let porch = "FORM ID Porch AT (0 0 160 160) BEGIN END\n";
    fs::write(&draft, format!("{porch}{}", loft("Attic"))).unwrap();
    fs::rename(&draft, &file).unwrap();
    await_title(&window, "main.rcp: form Loft (3 of 5)");
    assert_eq!(window.dump()["form"]["title"], "Attic");

    fs::write(&file, loft("Broken").replace("TITLE", "TILTE")).unwrap();
    await_title(&window, "main.rcp [has errors]: form Loft (3 of 5)");
    let diagnostic = window.messages.recv_timeout(PATIENCE).unwrap();
    assert!(diagnostic.starts_with("error: "), "{diagnostic}");
    let dump = window.dump();
    assert_eq!(dump["form"]["title"], "Attic");
    let shown = dump["alert"]["message"].as_str().unwrap();
    assert!(
        shown.starts_with("loft.rcp:1:") && shown.contains("TILTE"),
        "{shown}"
    );

    fs::write(&file, loft("Mended")).unwrap();
    await_title(&window, "main.rcp: form Loft (2 of 4)");
    let dump = window.dump();
    assert_eq!(dump["form"]["title"], "Mended");
    assert!(dump["alert"].is_null());
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn file_that_is_faulty_at_the_start_opens_once_it_is_mended() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let (window, _events) = open(&server, folder.path(), "FROM");
    await_title(&window, "main.rcp [has errors]: contents");
    assert!(window.dump()["alert"].is_object());
    window.send("key Next Prior");
    window.dump();
    fs::write(folder.path().join("loft.rcp"), loft("Loft")).unwrap();
    await_title(&window, "main.rcp: form Shed (1 of 4)");
}
