//! What the window shows, read from the X server's own pixels.

use std::process::{Command, Stdio};

use tempfile::tempdir;

use super::{FIRST_ICON, Server, Window, eventually, harness::SCALE};
use crate::support::{Process, palmetto, pixels};

const TINTS: [u32; 4] = [0x1b2620, 0x556652, 0x96a888, 0xd3dfbf];
/// The colour of the headings on the cards of keys, and of the leaf in the logo.
const HEADING: u32 = 0x8fdc8a;

/// Waits until the display shows the screen at `scale`, with each of its pixels a square of one tint.
pub(super) fn await_sharp_screen(window: &Window, scale: i64) {
    let grays = pixels(&window.screenshot());
    let side = 160 * scale;
    let tint = |index| {
        TINTS[usize::from(grays[(index / side / scale * 160 + index % side / scale) as usize] / 85)]
    };
    let expected: Vec<_> = (0..side * side).map(tint).collect();
    eventually(&format!("the screen at scale {scale}"), || {
        let (left, top) = window.pixel_of((0, 0), scale);
        let fits = left >= 0 && top >= 0 && window.bounds()[3] >= 316 * scale;
        (fits && window.server.pixels([left, top, side, side]) == expected).then_some(())
    });
}

fn has_cards(window: &Window) -> bool {
    window.count(HEADING) > 500
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn window_starts_at_the_displays_size_and_resizes_in_whole_pixels_that_the_pen_hits() {
    let (server, folder) = (Server::of_size("1920x1080"), tempdir().unwrap());
    let mut command = palmetto(folder.path(), &["--mute", "--app", "prefs"]);
    let window = Window::of_any_size(&server, &mut command);
    window.send(&format!("mousemove 0 0 windowmove {} 0 0", window.id));
    await_sharp_screen(&window, 3);
    window.send("key F2");
    for (size, scale) in [("300 400", 1), ("900 660", 2), ("700 1000", 3)] {
        window.send(&format!("key F8 windowsize --sync {} {size}", window.id));
        await_sharp_screen(&window, scale);
        // The last pixel of Home, which lies just above Menu.
        let (x, y) = window.pixel_of((26, 190), scale);
        window.send(&format!(
            "mousemove {} {} click 1 mousemove 0 0",
            x - 1,
            y - 1
        ));
        assert_eq!(window.dump()["app"], "launcher");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and Openbox: `make test-rust` runs it"]
fn full_screen_fills_a_4k_display_and_gives_the_window_back() {
    let (server, folder) = (Server::of_size("3840x2160"), tempdir().unwrap());
    let mut manager = Command::new("openbox");
    manager
        .env("DISPLAY", &server.display)
        .env("HOME", folder.path());
    let manager = manager.stdout(Stdio::null()).spawn();
    let _manager = Process(manager.expect("this test needs Openbox"));
    eventually("a window manager", || server.xdotool("get_num_desktops"));

    let window = Window::open_with(&server, folder.path(), "dummy", &["--app", "prefs"]);
    let size = |window: &Window| [window.bounds()[2], window.bounds()[3]];
    let before = size(&window);
    window.send("mousemove 0 0 key F11");
    await_sharp_screen(&window, 6);
    assert_eq!(size(&window), [3840, 2160]);
    window.send("key alt+Return");
    eventually("the old size", || (size(&window) == before).then_some(()));
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn keys_show_unasked_only_once_and_never_take_the_first_click() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let await_cards = |window: &Window, are_shown| {
        eventually("the cards", || {
            (has_cards(window) == are_shown).then_some(())
        });
    };
    let window = Window::open(&server, folder.path());
    await_cards(&window, true);
    window.click(FIRST_ICON);
    await_cards(&window, false);
    assert_eq!(window.dump()["app"], "button-madness");
    drop(window);

    let window = Window::open_with(&server, folder.path(), "dummy", &["--app", "egg-toss"]);
    window.send("mousemove 0 0");
    await_sharp_screen(&window, SCALE);
    assert!(!has_cards(&window));
    // The cards now cover the screen, so they pause the game, and what puts them away does nothing else.
    window.click_on("Play");
    window.send("sleep 0.5 key Left");
    for close in ["key Escape", "key F2", "click 1"] {
        window.at((80, 80), "key F2");
        await_cards(&window, true);
        assert_eq!(window.dump()["state"]["phase"], "paused");
        window.send(close);
        await_cards(&window, false);
        assert_ne!(window.dump()["state"]["phase"], "paused", "{close}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn pointer_is_a_stylus_over_the_glass_and_leaves_ink_on_the_silkscreen() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    let window = Window::open(&server, folder.path());
    let shows = |point, color| {
        let (x, y) = window.pixel_of(point, SCALE);
        server.pixels([x, y, 1, 1]) == [color]
    };
    let is_blank = |point| shows(point, TINTS[3]);
    window.at((0, -10), "");
    eventually("the launcher", || is_blank((110, 111)).then_some(()));
    window.at((100, 100), "");
    eventually("a stylus, whose tip is the hot spot", || {
        (!is_blank((110, 111)) && !is_blank((100, 100)) && is_blank((99, 99))).then_some(())
    });

    window.at((40, 180), "mousedown 1");
    window.at((80, 180), "");
    eventually("ink", || shows((60, 180), TINTS[0]).then_some(()));
    window.send("mouseup 1");
    eventually("no ink", || (!shows((60, 180), TINTS[0])).then_some(()));
}
