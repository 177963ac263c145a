//! An X server, and a window on it that is driven by xdotool.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::mpsc::Receiver,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::support::{PATIENCE, Process, lines, palmetto, signal};

pub(super) const SCALE: i64 = 2;
/// The silkscreen's Home icon, from the screen's corner.
pub(super) const HOME_ICON: (i64, i64) = (12, 177);
pub(super) const FIRST_ICON: (i64, i64) = (26, 30);

pub(super) struct Server {
    process: Process,
    pub(super) display: String,
    /// Where the server keeps its pixels, in a file.
    folder: TempDir,
}

impl Server {
    pub(super) fn start() -> Self {
        Self::of_size("1280x720")
    }

    pub(super) fn of_size(size: &str) -> Self {
        let folder = tempdir().unwrap();
        let mut child = Command::new("Xvfb")
            .args(format!("-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset").split(' '))
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .expect("this test needs Xvfb, from the package xvfb");
        let numbers = lines(child.stdout.take().unwrap());
        let process = Process(child);
        let number = numbers.recv_timeout(PATIENCE).expect("Xvfb starts");
        Self {
            process,
            display: format!(":{number}"),
            folder,
        }
    }

    /// The colours of a rectangle of the display, with the pointer, row by row.
    pub(super) fn pixels(&self, [left, top, width, height]: [i64; 4]) -> Vec<u32> {
        // The file is in the format of xwd: a header of big-endian words, a colour map and the pixels.
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| i64::from(u32::from_be_bytes(file.as_chunks().0[index]));
        let (start, pitch) = (word(0) + word(19) * 12, word(12));
        let row = |y| &file[(start + y * pitch + left * 4) as usize..][..width as usize * 4];
        let pixels = (top..top + height).flat_map(|y| row(y).as_chunks().0);
        pixels
            .map(|&it| u32::from_ne_bytes(it) & 0xff_ffff)
            .collect()
    }

    /// Sets the keyboard layout. To type a letter that the layout lacks, xdotool remaps a key for a moment,
    /// which a busy window can miss.
    pub(super) fn set_layout(&self, layout: &str) {
        let status = Command::new("setxkbmap")
            .args(["-display", &self.display, layout])
            .status()
            .expect("this test needs setxkbmap, which comes with Xvfb");
        assert!(status.success());
    }

    /// What xdotool prints, if it succeeds.
    pub(super) fn xdotool(&self, words: &str) -> Option<String> {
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

pub(super) struct Window<'a> {
    pub(super) server: &'a Server,
    pub(super) process: Process,
    pub(super) messages: Receiver<String>,
    pub(super) id: String,
}

impl<'a> Window<'a> {
    pub(super) fn open(server: &'a Server, folder: &Path) -> Self {
        Self::open_with(server, folder, "none-such", &[])
    }

    /// SDL's audio driver `disk` writes its samples to `sound.raw`.
    pub(super) fn open_with(
        server: &'a Server,
        folder: &Path,
        audio_driver: &str,
        flags: &[&str],
    ) -> Self {
        let mut command = palmetto(folder, flags);
        command
            .args(["--seed", "7"])
            .env("SDL_AUDIODRIVER", audio_driver)
            .env("SDL_DISKAUDIOFILE", "sound.raw");
        Self::of(server, &mut command)
    }

    pub(super) fn of(server: &'a Server, command: &mut Command) -> Self {
        Self::of_any_size(server, command.args(["--scale", &SCALE.to_string()]))
    }

    pub(super) fn of_any_size(server: &'a Server, command: &mut Command) -> Self {
        let mut child = command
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

    pub(super) fn send(&self, words: &str) {
        self.server.xdotool(words).expect(words);
    }

    /// The button goes down and up with no delay, far within a frame.
    pub(super) fn click(&self, point: (i64, i64)) {
        self.at(point, "mousedown 1 mouseup 1");
    }

    /// Clicks Button Madness's targets until the game is over. A target may move away before its click lands.
    pub(super) fn win(&self) {
        for _ in 0..500 {
            let dump = self.dump();
            if dump["state"]["phase"] == "over" {
                return;
            }
            self.click(crate::support::first_target(&dump));
        }
        panic!("the game never ends");
    }

    /// Clicks the object of the front form that has this text.
    pub(super) fn click_on(&self, text: &str) {
        let form = self.dump()["form"].take();
        let mut objects = form["objects"].as_array().unwrap().iter();
        let bounds = &objects.find(|it| it["text"] == text).expect(text)["bounds"];
        let [left, top] = [0, 1].map(|index| bounds[index].as_i64().unwrap());
        self.click((left + 5, top + 5));
    }

    pub(super) fn write(&self, strokes: &[&[(i64, i64)]]) {
        for stroke in strokes {
            self.at(stroke[0], "mousedown 1");
            (stroke[1..].iter()).for_each(|&point| self.at(point, "sleep 0.02"));
            self.send("mouseup 1");
        }
    }

    /// Moves the mouse to a point in the pen's coordinates, and then sends `words`.
    pub(super) fn at(&self, point: (i64, i64), words: &str) {
        let (x, y) = self.pixel_of(point, SCALE);
        self.send(&format!("mousemove {x} {y} {words}"));
    }

    /// The display's pixel for a point in the pen's coordinates, if the handheld has this scale.
    pub(super) fn pixel_of(&self, (x, y): (i64, i64), scale: i64) -> (i64, i64) {
        let [left, top, width, height] = self.bounds();
        (
            left + width / 2 + (x - 80) * scale,
            top + height / 2 + (y - 130) * scale,
        )
    }

    /// The window's left, top, width and height. They hold for a window with no frame.
    pub(super) fn bounds(&self) -> [i64; 4] {
        let ask = format!("getwindowgeometry --shell {}", self.id);
        let answer = self.server.xdotool(&ask).unwrap();
        ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|name| {
            let value = answer.lines().find_map(|line| line.strip_prefix(name));
            value.unwrap().parse().unwrap()
        })
    }

    /// How many pixels of the window have this colour.
    pub(super) fn count(&self, color: u32) -> usize {
        let pixels = self.server.pixels(self.bounds());
        pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    pub(super) fn screenshot(&self) -> Vec<u8> {
        fs::read(self.press_screenshot_key()).unwrap()
    }

    pub(super) fn dump(&self) -> Value {
        let path = self.press_screenshot_key().with_extension("json");
        serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
    }

    pub(super) fn press_screenshot_key(&self) -> PathBuf {
        self.send("key F12");
        self.next_saved_file()
    }

    pub(super) fn next_saved_file(&self) -> PathBuf {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("a file");
            if let Some(path) = message.strip_prefix("palmetto: saved ") {
                return path.into();
            }
        }
    }

    /// Waits for the process to exit with `code`, and gives the rest of its standard error.
    pub(super) fn expect_exit(mut self, code: i32) -> String {
        let status = eventually("the exit", || self.process.0.try_wait().unwrap());
        let messages = self.messages.iter().collect();
        assert_eq!(status.code(), Some(code), "{messages}");
        messages
    }
}

pub(super) fn terminate(process: &Process) {
    signal(process, "TERM");
}

pub(super) fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(outcome) = attempt() {
            return outcome;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}
