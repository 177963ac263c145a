//! The GIFs and pictures that the window saves.

use std::fs;

use tempfile::tempdir;

use super::{FIRST_ICON, Server, Window, eventually};
use crate::{
    gif::frames_of,
    support::{palmetto, pixels},
};

/// The ground of a confirmation, and that of an error and of the sign that a GIF is being recorded.
const GREEN: u32 = 0x1f6b3a;
const RED: u32 = 0xbd3022;

fn await_color(window: &Window, color: u32, is_shown: bool) {
    eventually("a panel to come or go", || {
        ((window.count(color) > 100) == is_shown).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn gif_is_recorded_under_a_sign_and_replaces_no_file_and_is_finished_on_quitting() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let path = |name| folder.path().join(name);
    fs::write(path("palmetto-1.gif"), "GIF89a").unwrap();
    let window = Window::open(&server, folder.path());
    window.send("key F9");
    await_color(&window, RED, true);
    window.click(FIRST_ICON);
    window.send("sleep 1");
    let last = pixels(&window.screenshot());
    await_color(&window, GREEN, true);
    await_color(&window, GREEN, false);
    window.send("key F9");
    await_color(&window, GREEN, true);
    await_color(&window, RED, false);
    assert_eq!(
        window.next_saved_file().file_name().unwrap(),
        "palmetto-2.gif"
    );

    let frames = frames_of(&path("palmetto-2.gif"));
    let (first, end) = (&frames[0], frames.last().unwrap());
    let grays = end.canvas.chunks(320).step_by(2).flatten().step_by(2);
    assert!(grays.map(|index| index * 85).eq(last));
    assert!(first.canvas != end.canvas && end.end >= 400);

    window.send("key F9 sleep 0.5 key ctrl+q");
    assert!(window.expect_exit(0).contains("palmetto-3.gif"));
    assert!(frames_of(&path("palmetto-3.gif"))[0].canvas == end.canvas);
    assert_eq!(fs::read(path("palmetto-1.gif")).unwrap(), b"GIF89a");
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn gif_that_could_not_be_saved_is_refused_at_its_start() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let gone = tempdir().unwrap();
    let mut command = palmetto(folder.path(), &["--mute"]);
    let window = Window::of(&server, command.current_dir(&gone));
    gone.close().unwrap();
    window.send("key F9");
    await_color(&window, RED, true);
    window.send("key ctrl+q");
    assert_eq!(
        window.expect_exit(0).matches("cannot save a GIF").count(),
        1
    );
}
