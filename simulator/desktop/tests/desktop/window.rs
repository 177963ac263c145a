//! The real window, on an X server of its own, under real mouse and key events.

mod archive;
mod preview;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::mpsc::Receiver,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Bot, PATIENCE, Process, fixture, lines, palmetto, play, run, signal};

const SCALE: i64 = 2;
/// The screen's corner, from the handheld's corner.
const SCREEN: (i64, i64) = (12, 22);
/// The handheld's Home button, from the screen's corner.
const HOME_BUTTON: (i64, i64) = (73, 193);
const FIRST_ICON: (i64, i64) = (26, 30);

struct Server {
    process: Process,
    display: String,
}

impl Server {
    fn start() -> Self {
        let mut child = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .spawn()
            .expect("this test needs Xvfb, from the package xvfb");
        let numbers = lines(child.stdout.take().unwrap());
        let process = Process(child);
        let number = numbers.recv_timeout(PATIENCE).expect("Xvfb starts");
        Self {
            process,
            display: format!(":{number}"),
        }
    }

    /// Sets the keyboard layout. To type a letter that the layout lacks, xdotool remaps a key for a moment,
    /// which a busy window can miss.
    fn set_layout(&self, layout: &str) {
        let status = Command::new("setxkbmap")
            .args(["-display", &self.display, layout])
            .status()
            .expect("this test needs setxkbmap, which comes with Xvfb");
        assert!(status.success());
    }

    /// What xdotool prints, if it succeeds.
    fn xdotool(&self, words: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .args(words.split_whitespace())
            .env("DISPLAY", &self.display)
            .output()
            .expect("this test needs xdotool");
        let printed = String::from_utf8(output.stdout).unwrap();
        output.status.success().then_some(printed)
    }
}

impl Drop for Server {
    /// Unlike a kill, this lets the server remove its socket.
    fn drop(&mut self) {
        terminate(&self.process);
        let _ = self.process.0.wait();
    }
}

struct Window<'a> {
    server: &'a Server,
    process: Process,
    messages: Receiver<String>,
    id: String,
}

impl<'a> Window<'a> {
    fn open(server: &'a Server, folder: &Path) -> Self {
        Self::open_with(server, folder, "none-such", &[])
    }

    /// SDL's audio driver `disk` writes its samples to `sound.raw`.
    fn open_with(server: &'a Server, folder: &Path, audio_driver: &str, flags: &[&str]) -> Self {
        let mut command = palmetto(folder, flags);
        command
            .args(["--seed", "7"])
            .env("SDL_AUDIODRIVER", audio_driver)
            .env("SDL_DISKAUDIOFILE", "sound.raw");
        Self::of(server, &mut command)
    }

    fn of(server: &'a Server, command: &mut Command) -> Self {
        let mut child = command
            .args(["--scale", &SCALE.to_string()])
            .env("DISPLAY", &server.display)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let messages = lines(child.stderr.take().unwrap());
        let search = format!(
            "search --all --onlyvisible --pid {} --name Palmetto",
            child.id()
        );
        let process = Process(child);
        let id = eventually("a window", || server.xdotool(&search));
        let window = Self {
            server,
            process,
            messages,
            id,
        };
        window.send(&format!("windowfocus --sync {}", window.id));
        window
    }

    fn send(&self, words: &str) {
        self.server.xdotool(words).expect(words);
    }

    /// The button goes down and up with no delay, far within a frame.
    fn click(&self, point: (i64, i64)) {
        self.at(point, "mousedown 1 mouseup 1");
    }

    /// Clicks Button Madness's targets until the game is over. A target may move away before its click lands.
    fn win(&self) {
        for _ in 0..500 {
            let dump = self.dump();
            if dump["state"]["phase"] == "over" {
                return;
            }
            self.click(crate::support::first_target(&dump));
        }
        panic!("the game never ends");
    }

    fn at(&self, (x, y): (i64, i64), words: &str) {
        let (x, y) = ((SCREEN.0 + x) * SCALE, (SCREEN.1 + y) * SCALE);
        self.send(&format!("mousemove --window {} {x} {y} {words}", self.id));
    }

    fn screenshot(&self) -> Vec<u8> {
        fs::read(self.press_screenshot_key()).unwrap()
    }

    fn dump(&self) -> Value {
        let path = self.press_screenshot_key().with_extension("json");
        serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
    }

    fn press_screenshot_key(&self) -> PathBuf {
        self.send("key F12");
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("a screenshot");
            if let Some(path) = message.strip_prefix("palmetto: saved ") {
                return path.into();
            }
        }
    }

    /// Waits for the process to exit with `code`, and gives the rest of its standard error.
    fn expect_exit(mut self, code: i32) -> String {
        let status = eventually("the exit", || self.process.0.try_wait().unwrap());
        let messages = self.messages.iter().collect();
        assert_eq!(status.code(), Some(code), "{messages}");
        messages
    }
}

fn terminate(process: &Process) {
    signal(process, "TERM");
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(outcome) = attempt() {
            return outcome;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

fn picture(bot: &mut Bot, folder: &Path) -> Vec<u8> {
    bot.ask("screenshot headless.png");
    fs::read(folder.join("headless.png")).unwrap()
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn record_set_with_mouse_and_keys_is_there_after_a_restart() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let mut twin = Bot::start(folder, &["--seed", "7"]);
    let title_without_record = picture(&mut twin, folder);

    let server = Server::start();
    let window = Window::open(&server, folder);
    window.click(FIRST_ICON);
    assert!(
        window.screenshot() == title_without_record,
        "a click opens the game"
    );
    // Escape must not quit. Right puts the focus ring on Short Game.
    window.send("key Escape Right Return");
    window.win();
    window.send("key ctrl+q");
    window.expect_exit(0);

    let mut reader = Bot::start(folder, &["--data-dir", "palmetto"]);
    assert!(reader.ask("")["state"]["best_short_ms"].as_u64() > Some(0));
    let title_with_record = picture(&mut reader, folder);
    assert!(title_with_record != title_without_record);

    let window = Window::open(&server, folder);
    window.click(FIRST_ICON);
    assert!(
        window.screenshot() == title_with_record,
        "the title shows the record"
    );
    window.click(HOME_BUTTON);
    // The launcher shows the time and the record, so its picture differs from run to run.
    let launcher = window.dump()["state"].take();
    assert!(launcher["time"].is_string(), "{launcher}");
    let status = launcher["statuses"]["button-madness"].as_str().unwrap();
    assert!(status.starts_with("Best "), "{status}");
    terminate(&window.process);
    window.expect_exit(0);

    let first_screenshot = fs::read(folder.join("palmetto-1.png")).unwrap();
    assert!(
        first_screenshot == title_without_record,
        "no screenshot replaces another"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn tap_is_heard_at_the_pitch_and_length_that_the_dump_tells() {
    const PER_MILLISECOND: usize = 48;
    let folder = tempdir().unwrap();
    let server = Server::start();
    let window = Window::open_with(&server, folder.path(), "disk", &["--app", "button-madness"]);
    window.send("key Right Return");
    let dump = window.dump();
    assert_eq!(dump["state"]["phase"], "playing");
    let tones: Vec<(usize, usize)> = serde_json::from_value(dump["sound"].clone()).unwrap();
    let &[(hertz, millis)] = &tones[..] else {
        panic!("a tap makes one tone, not {tones:?}");
    };

    let samples = eventually("a tone and the silence after it", || {
        let bytes = fs::read(folder.path().join("sound.raw")).ok()?;
        let samples = bytes.as_chunks().0.iter().map(|&it| f32::from_ne_bytes(it));
        let samples: Vec<_> = samples.skip_while(|&sample| sample == 0.0).collect();
        let last = samples.iter().rposition(|&sample| sample != 0.0)?;
        (samples.len() > last + 1000).then(|| samples[..=last].to_vec())
    });
    assert!(samples.len().abs_diff(millis * PER_MILLISECOND) <= 2);
    let rises = samples
        .windows(2)
        .filter(|two| two[0] <= 0.0 && two[1] > 0.0);
    assert!(rises.count().abs_diff(hertz * millis / 1000) <= 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn mute_opens_no_audio_device() {
    let folder = tempdir().unwrap();
    let server = Server::start();
    let window = Window::open_with(&server, folder.path(), "disk", &["--mute"]);
    window.click(FIRST_ICON);
    assert_eq!(window.dump()["app"], "button-madness");
    assert!(!folder.path().join("sound.raw").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn name_typed_on_a_real_keyboard_reaches_the_leaderboard() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let server = Server::start();
    let window = Window::open_with(&server, folder, "dummy", &["--app", "egg-toss"]);
    let title = window.dump();
    let mut objects = title["form"]["objects"].as_array().unwrap().iter();
    let bounds = &objects.find(|it| it["text"] == "Play").unwrap()["bounds"];
    let [left, top] = [0, 1].map(|index| bounds[index].as_i64().unwrap());
    window.click((left + 5, top + 5));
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
    window.send("key A quotedbl space backslash x BackSpace b Return ctrl+q");
    window.expect_exit(0);

    let json = run(folder, &["scores", "--json", "--app", "egg-toss"]).stdout;
    let scores: Value = serde_json::from_str(&json).unwrap();
    let first = &scores["apps"][0]["leaderboards"][0]["standings"][0];
    assert_eq!(first["name"], r#"A" \b"#, "{scores}");
    let table = run(folder, &["scores"]).stdout;
    assert!(table.contains(r#"1  A" \b  "#), "{table}");
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn mouse_writes_words_and_the_keys_edit_them_through_the_clipboard() {
    let folder = tempdir().unwrap();
    let server = Server::start();
    server.set_layout("pl");
    let window = Window::open_with(&server, folder.path(), "dummy", &["--app", "attractor"]);
    for text in ["Contest", "Write"] {
        let form = window.dump()["form"].take();
        let mut objects = form["objects"].as_array().unwrap().iter();
        let bounds = &objects.find(|it| it["text"] == text).unwrap()["bounds"];
        let [left, top] = [0, 1].map(|index| bounds[index].as_i64().unwrap());
        window.click((left + 5, top + 5));
        window.send("sleep 0.5");
    }
    let i: &[_] = &[(40, 85), (39, 120)];
    let a = &[(30, 120), (44, 85), (58, 121)];
    let m = &[(30, 120), (36, 85), (46, 110), (56, 85), (62, 120)];
    for stroke in [i, &[(30, 100), (70, 101)], a, m] {
        window.at(stroke[0], "mousedown 1");
        stroke[1..]
            .iter()
            .for_each(|&point| window.at(point, "sleep 0.02"));
        window.send("mouseup 1");
    }
    assert_eq!(window.dump()["keyboard"]["text"], "I Am");
    window.send("key shift+Left shift+Left ctrl+x ctrl+v ctrl+v Lstroke");
    assert_eq!(window.dump()["keyboard"]["text"], "I AmAmL");
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn play_in_the_window_is_verified_headless_and_in_a_window_that_ignores_its_user() {
    let [folder, elsewhere] = [(); 2].map(|()| tempdir().unwrap());
    let (folder, elsewhere) = (folder.path(), elsewhere.path());
    // The damaged save brings a warning from the host, which must be recorded too.
    fs::create_dir(folder.join("palmetto")).unwrap();
    fs::write(folder.join("palmetto/palmetto.sav"), "junk").unwrap();

    let server = Server::start();
    let flags = ["--record", "run.script", "--data-dir", "palmetto"];
    let window = Window::open_with(&server, folder, "dummy", &flags);
    assert!(window.dump()["alert"].is_object());
    window.send("key Return");
    window.click(FIRST_ICON);
    window.send("key Right Return");
    window.win();
    window.send("sleep 2");
    let last = window.dump();
    assert_eq!(last["state"]["phase"], "over");
    window.send("key ctrl+q");
    window.expect_exit(0);

    let recording = fs::read_to_string(folder.join("run.script")).unwrap();
    assert!(
        recording.contains("\nwarn \"Your saved data"),
        "{recording}"
    );
    let headless = play(elsewhere, &recording, &[]);
    assert_eq!(headless.status, Some(0), "{}", headless.stderr);
    let best = format!("best_short_ms {}", last["state"]["best_short_ms"]);
    assert!(headless.stderr.contains(&best), "{}", headless.stderr);
    assert!(headless.stderr.contains(last["screen"].as_str().unwrap()));

    let start = Instant::now();
    let flags = ["--replay", "game.txt", "--data-dir", "data"];
    let window = Window::open_with(&server, elsewhere, "dummy", &flags);
    window.send("key Home F1");
    window.click(HOME_BUTTON);
    let root = server.xdotool("search --maxdepth 0 --name .*").unwrap();
    window.send(&format!("windowfocus {root}"));
    let messages = window.expect_exit(0);
    assert!(messages.contains(&best), "{messages}");
    assert!(start.elapsed().as_millis() >= last["ms"].as_u64().unwrap().into());
    assert!(!elsewhere.join("data").exists() && !elsewhere.join("palmetto").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn replay_in_the_window_shows_the_play_and_is_not_verified_if_stopped_or_edited() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let record = |script: &str| {
        play(folder, script, &["--seed", "7", "--record", "run.script"]);
        fs::read_to_string(folder.join("run.script")).unwrap()
    };
    let server = Server::start();
    let replay = || Window::open_with(&server, folder, "dummy", &["--replay", "run.script"]);

    record("tap \"Egg Toss\"\nwait 600000");
    let window = replay();
    eventually("the game", || {
        (window.dump()["app"] == "egg-toss").then_some(())
    });
    window.send("key ctrl+q");
    window.expect_exit(5);

    let edited = record("wait 1000").replace("seed 7", "seed 7\npress menu");
    fs::write(folder.join("run.script"), edited).unwrap();
    replay().expect_exit(3);
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn recording_of_an_earlier_release_is_shown_and_heard() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("old.script"), fixture("egg-toss.script")).unwrap();
    let server = Server::start();
    let mut command = palmetto(folder, &["--replay", "old.script"]);
    command
        .env("SDL_AUDIODRIVER", "disk")
        .env("SDL_DISKAUDIOFILE", "sound.raw");
    let window = Window::of(&server, &mut command);
    let (picture, dump) = eventually("a caught egg", || {
        let picture = window.press_screenshot_key();
        let dump = fs::read(picture.with_extension("json")).unwrap();
        let dump: Value = serde_json::from_slice(&dump).unwrap();
        (dump["state"]["score"].as_u64() > Some(0)).then_some((picture, dump))
    });
    let grays = crate::support::pixels(&fs::read(picture).unwrap());
    assert_eq!(format!("{:08x}", crc32fast::hash(&grays)), dump["screen"]);
    eventually("a tone", || {
        let samples = fs::read(folder.join("sound.raw")).ok()?;
        let mut samples = samples.as_chunks().0.iter();
        samples
            .find(|&&bytes| f32::from_ne_bytes(bytes) > 0.1)
            .map(drop)
    });
    window.send("key ctrl+q");
    window.expect_exit(5);
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn window_that_is_killed_mid_game_leaves_a_recording_of_all_it_showed() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let server = Server::start();
    let flags = ["--app", "button-madness", "--record", "run.script"];
    let window = Window::open_with(&server, folder, "dummy", &flags);
    window.send("key Right Return sleep 0.5");
    let seen = window.dump();
    drop(window);

    let recording = fs::read_to_string(folder.join("run.script")).unwrap();
    let outcome = play(folder, recording + "dump", &[]);
    assert_eq!(outcome.status, Some(5), "{}", outcome.stderr);
    let reached: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(reached["state"]["phase"], "playing");
    assert_eq!(reached["form"]["id"], seen["form"]["id"]);
    assert!(reached["ms"].as_u64() >= seen["ms"].as_u64());
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn recording_holds_no_saved_data_and_its_results_are_saved() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let mut earlier = Bot::start(folder, &["--data-dir", "palmetto"]);
    earlier.win("Long Game");
    earlier.finish();
    let bests = |state: &Value| ["best_short_ms", "best_long_ms"].map(|it| state[it].is_u64());

    let server = Server::start();
    let window = Window::open_with(&server, folder, "dummy", &["--record", "run.script"]);
    window.click(FIRST_ICON);
    window.send("key Right Return");
    window.win();
    window.send("sleep 2");
    assert_eq!(bests(&window.dump()["state"]), [true, false]);
    window.send("key ctrl+q");
    window.expect_exit(0);

    let recording = fs::read_to_string(folder.join("run.script")).unwrap();
    assert!(!recording.contains("\nmerge "), "{recording}");
    assert_eq!(play(folder, recording, &[]).status, Some(0));
    let mut later = Bot::start(folder, &["--data-dir", "palmetto"]);
    assert_eq!(
        bests(&later.ask("launch button-madness")["state"]),
        [true, true]
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn closing_the_terminal_ends_the_recording() {
    let folder = tempdir().unwrap();
    let server = Server::start();
    let window = Window::open_with(&server, folder.path(), "dummy", &["--record", "run.script"]);
    window.click(FIRST_ICON);
    signal(&window.process, "HUP");
    window.expect_exit(0);
    let recording = fs::read_to_string(folder.path().join("run.script")).unwrap();
    assert_eq!(play(folder.path(), recording, &[]).status, Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn game_in_a_window_that_is_killed_resumes() {
    let folder = tempdir().unwrap();
    let server = Server::start();
    let flags = ["--app", "button-madness", "--data-dir", "."];
    let window = Window::open_with(&server, folder.path(), "dummy", &flags);
    window.send("key Right Return");
    let save = folder.path().join("palmetto.sav");
    let first = eventually("an autosave", || fs::read(&save).ok());
    eventually("a second autosave", || {
        fs::read(&save).ok().filter(|saved| *saved != first)
    });
    drop(window);
    let dump = Bot::start(folder.path(), &["--data-dir", "."]).ask("tap \"Resume\"");
    assert!(dump["state"]["time_ms"].as_u64().unwrap() >= 8000);
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn time_that_the_program_was_stopped_counts_on_a_still_screen() {
    let folder = tempdir().unwrap();
    let server = Server::start();
    let window = Window::open(&server, folder.path());
    let before = window.dump()["ms"].as_u64().unwrap();
    signal(&window.process, "STOP");
    thread::sleep(Duration::from_secs(2));
    signal(&window.process, "CONT");
    assert!(window.dump()["ms"].as_u64().unwrap() >= before + 2000);
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn largest_scale_opens_a_window() {
    let folder = tempdir().unwrap();
    let server = Server::start();
    let recording = ["--record", "run.script"];
    play(folder.path(), "wait 10", &recording);
    let mut command = palmetto(
        folder.path(),
        &["--mute", "--scale", "16", "--replay", "run.script"],
    );
    let output = command.env("DISPLAY", &server.display).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}
