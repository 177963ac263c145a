//! The root of b0415dd.wasm: that release's os, games, script runner and verifier, with no files or clock.
//!
//! `build` compiles this file inside that release's `simulator/desktop/src`, so each `mod` without a
//! body, other than `protocol`, is the release's own unchanged source.
//!
//! The host writes a [`Request`] where [`request_buffer`] points, and calls [`handle_request`]. The
//! module answers by calling the host's `emit` and `show`.

#![expect(
    dead_code,
    reason = "the release's modules also serve its other commands"
)]

mod protocol;
mod recording;
mod script;

mod host {
    pub(crate) mod calendar;
    pub(crate) mod machine;

    pub(crate) mod storage {
        use std::path::{Path, PathBuf};

        pub(crate) fn keep_aside(_: &Path, _: &str) -> std::io::Result<PathBuf> {
            unreachable!("the module records nothing")
        }
    }
}

mod commands {
    pub(crate) mod scores {
        /// A copy of the release's function, whose file needs a file system.
        pub(crate) fn name(score: &serde_json::Value) -> &str {
            let name = score["name"].as_str().filter(|name| !name.is_empty());
            name.unwrap_or("Leaderboard")
        }
    }
}

mod output {
    pub(crate) mod dump;
    pub(crate) mod json;

    pub(crate) mod gif {
        pub(crate) use crate::Observer as Gif;
    }
}

use std::{cell::RefCell, process::ExitCode};

use palmetto_games::{Games, RULES};
use palmetto_os::{Device, Input, Key, SAVE_ROOM, Screen, Ticks};

use host::machine::Machine;
use protocol::{Event, Request};
use recording::{Header, Verifier};
use script::{Command, Runner, ScriptError};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Takes an [`Event`] as JSON.
    safe fn emit(json: *const u8, length: usize);
    /// Takes the screen's 6,400 bytes. Each is four pixels of a column, with the top one in the
    /// lowest two bits and 3 for black.
    safe fn show(pages: *const u8);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static REPLAY: RefCell<Option<Replay>> = const { RefCell::new(None) };
}

/// Makes room for a request of this many bytes, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn request_buffer(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Handles the request in the buffer.
#[unsafe(no_mangle)]
extern "C" fn handle_request() {
    std::panic::set_hook(Box::new(|panic| send(&Event::Error(panic.to_string()))));
    let request = REQUEST.with_borrow(|json| serde_json::from_slice(json).unwrap());
    if let Err(error) = REPLAY.with_borrow_mut(|replay| handle(request, replay)) {
        send(&Event::Error(error.to_string()));
    }
}

fn handle(request: Request, replay: &mut Option<Replay>) -> Result<(), ScriptError> {
    match (request, replay.as_mut()) {
        (
            Request::Start {
                format,
                rules,
                seed,
                is_trusted,
            },
            _,
        ) => {
            *replay = Some(Replay::new(
                &Header {
                    format,
                    rules,
                    seed,
                },
                is_trusted,
            ));
        }
        (_, None) => panic!("the first request must be Start"),
        (Request::StartGif, Some(replay)) => {
            replay.runner.gif = Some(Observer { makes_gif: true });
        }
        (Request::Line { text, place }, Some(replay)) => replay.run_line(&text, &place)?,
        (Request::Wait { millis }, Some(replay)) => replay.runner.wait(millis),
        (Request::Frame, Some(replay)) => replay.send_frame(),
        (Request::Dump, Some(replay)) => send(&Event::Dump(replay.runner.take_dump().to_string())),
        (Request::Verdict { name }, Some(replay)) => {
            let verifier = replay.verifier.take().expect("there is one verdict");
            let code = verifier.verdict(&name, &mut replay.runner.machine);
            let status = (0..=u8::MAX).find(|&status| ExitCode::from(status) == code);
            send(&Event::Status(status.expect("a status is a byte")));
        }
    }
    Ok(())
}

struct Replay {
    runner: Runner<'static>,
    /// `None` after the verdict.
    verifier: Option<Verifier>,
    is_trusted: bool,
}

impl Replay {
    /// Starts a device as the release's `Start::boot` does for a recording.
    fn new(header: &Header, is_trusted: bool) -> Self {
        let mut device = if header.format == 1 {
            let mut device = Device::new(header.seed);
            device.replay_format_1();
            device
        } else {
            Device::with_room(header.seed, vec![0; SAVE_ROOM].leak())
        };
        for (manifest, app) in Box::leak(Box::new(Games::new())).apps() {
            device.install(manifest, app).unwrap();
        }
        let mut machine = Machine::seeded(device, header.seed, None);
        machine.count_games();
        let mut runner = Runner::of(machine);
        runner.gif = Some(Observer { makes_gif: false });
        Self {
            runner,
            verifier: Some(Verifier::new(header, RULES)),
            is_trusted,
        }
    }

    fn run_line(&mut self, text: &str, place: &str) -> Result<(), ScriptError> {
        let Some(command) = Command::parse(text)? else {
            return Ok(());
        };
        let runner = &mut self.runner;
        let verifier = self.verifier.as_mut().expect("no line follows the verdict");
        match command {
            Command::Wait { millis } => send(&Event::Wait { millis }),
            Command::Result(claim) => verifier.result(place, &claim, &mut runner.machine),
            Command::End(claim) => verifier.end(place, &claim, &mut runner.machine),
            Command::Screenshot(_) | Command::Dump | Command::Check if !self.is_trusted => {}
            Command::Screenshot(path) => {
                send_screen(&runner.screen());
                send(&Event::Screenshot(path.display().to_string()));
            }
            command => {
                if let Some(dump) = runner.execute(&command)? {
                    send(&Event::Dump(dump.to_string()));
                }
            }
        }
        Ok(())
    }

    fn send_frame(&mut self) {
        send_screen(self.runner.draw());
        let machine = &mut self.runner.machine;
        let tones = machine.unplayed.take();
        send(&Event::Frame {
            contrast: machine.device.preferences().contrast,
            tones: tones.map(|tones| tones.iter().map(|tone| (tone.hertz, tone.millis)).collect()),
            next_tick: machine.device.next_tick().map(|ticks| ticks.0),
        });
    }
}

/// Takes the place of the release's GIF encoder, and passes on to the host what the runner shows it.
struct Observer {
    makes_gif: bool,
}

impl Observer {
    fn input(&mut self, input: Input) {
        let key = |key| match key {
            Key::Left => protocol::Key::Left,
            Key::Right => protocol::Key::Right,
            Key::Up => protocol::Key::Up,
            Key::Down => protocol::Key::Down,
            Key::Action => protocol::Key::Action,
            Key::Home => protocol::Key::Home,
            Key::Menu => protocol::Key::Menu,
        };
        send(&Event::Input(match input {
            Input::PenDown(point) => protocol::Input::PenDown(point.x, point.y),
            Input::PenMove(point) => protocol::Input::PenMove(point.x, point.y),
            Input::PenUp => protocol::Input::PenUp,
            Input::KeyDown(pressed) => protocol::Input::KeyDown(key(pressed)),
            Input::KeyUp(released) => protocol::Input::KeyUp(key(released)),
            Input::Focus(is_focused) => protocol::Input::Focus(is_focused),
            _ => return,
        }));
    }

    fn pass(&mut self, device: &mut Device, screen: &mut Screen, ticks: Ticks) {
        if self.makes_gif {
            device.draw(screen);
            send_screen(screen);
            send(&Event::Still { ticks: ticks.0 });
        }
    }
}

fn send(event: &Event) {
    let json = serde_json::to_vec(event).unwrap();
    emit(json.as_ptr(), json.len());
}

fn send_screen(screen: &Screen) {
    let pages: [[u8; 160]; 40] = std::array::from_fn(|index| *screen.page(index));
    show(pages.as_flattened().as_ptr());
}

fn tell(message: impl std::fmt::Display) {
    send(&Event::Tell(message.to_string()));
}

fn to_png(_: &Screen) -> Vec<u8> {
    unreachable!("the host saves screenshots")
}
