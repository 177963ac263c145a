//! Plays a recording of an earlier release on that release's own core.
//!
//! The core is a frozen WebAssembly module, which wasmi interprets. The module also parses the
//! recording's lines and verifies its results, so none of that depends on today's code.

#[path = "../../../../resources/released-core/protocol.rs"]
mod protocol;

use std::{mem, path::Path, process::ExitCode};

use anyhow::{Context, Result, bail};
use embedded_graphics::{pixelcolor::Gray2, prelude::*};
use palmetto_os::{Input, Key, Screen, Ticks, Tone, silkscreen::Marks};
use serde_json::Value;
use wasmi::{
    Caller, Engine, Extern, Linker, Memory, Module, Store, StoreLimits, StoreLimitsBuilder,
    TypedFunc,
};

use super::{Frame, Playback, Step};
use crate::{
    handheld::AppIcons,
    output::{gif::Gif, screenshot},
    program::ReleasedCore,
    recording::Header,
    script::Script,
};
use protocol::{Event, Request};

const MODULE: &[u8] = include_bytes!("../../../../resources/released-core/b0415dd.wasm");
/// A replay needs about 2 MiB. The limit is for a recording that was made to exhaust memory.
const MAX_MEMORY: usize = 256 << 20;
const SCREEN_WIDTH: usize = Screen::SIDE as usize;
/// The module sends four pixels in each byte.
const SCREEN_BYTES: usize = SCREEN_WIDTH * SCREEN_WIDTH / 4;

/// The core of commit b0415dd, which also plays the recordings of 1b771da.
pub(crate) const CORE: ReleasedCore = ReleasedCore {
    plays: |header| header.format <= 2 && matches!(&*header.rules, "palmetto-1" | "palmetto-2"),
    start: |script, header, is_trusted| {
        Ok(Box::new(ReleasedPlayback::new(script, header, is_trusted)?))
    },
};

struct ReleasedPlayback {
    script: Script,
    store: Store<Output>,
    memory: Memory,
    request_buffer: TypedFunc<u32, u32>,
    handle_request: TypedFunc<(), ()>,
}

/// What the module has sent.
struct Output {
    screen: Screen,
    /// The screen as the module last sent it, to find what has changed.
    screen_bytes: Vec<u8>,
    gif: Option<Gif>,
    /// The events of the request in progress.
    events: Vec<Event>,
    limits: StoreLimits,
}

impl ReleasedPlayback {
    fn new(script: Script, header: Header, is_trusted: bool) -> Result<Self> {
        let engine = Engine::default();
        let output = Output {
            screen: Screen::new(),
            screen_bytes: vec![0; SCREEN_BYTES],
            gif: None,
            events: Vec::new(),
            limits: StoreLimitsBuilder::new().memory_size(MAX_MEMORY).build(),
        };
        let mut store = Store::new(&engine, output);
        store.limiter(|output| &mut output.limits);
        let instance = Linker::new(&engine)
            .func_wrap("host", "emit", emit)?
            .func_wrap("host", "show", show)?
            .instantiate_and_start(&mut store, &Module::new(&engine, MODULE)?)?;
        let mut playback = Self {
            script,
            memory: instance
                .get_memory(&store, "memory")
                .context("the module has no memory")?,
            request_buffer: instance.get_typed_func(&store, "request_buffer")?,
            handle_request: instance.get_typed_func(&store, "handle_request")?,
            store,
        };
        playback.send(&Request::Start {
            format: header.format,
            rules: header.rules,
            seed: header.seed,
            is_trusted,
        })?;
        Ok(playback)
    }

    /// Has the module handle a request, and gives the events that it sent meanwhile.
    fn send(&mut self, request: &Request) -> Result<Vec<Event>> {
        let json = serde_json::to_vec(request)?;
        let store = &mut self.store;
        let address = self.request_buffer.call(&mut *store, json.len() as u32)?;
        self.memory.write(&mut *store, address as usize, &json)?;
        let outcome = self.handle_request.call(&mut *store, ());
        let events = mem::take(&mut store.data_mut().events);
        // A panic is reported as an event before it traps, and says more than the trap does.
        if let Some(Event::Error(cause)) = events.last() {
            bail!("{}: {cause}", self.script.place());
        }
        outcome.with_context(|| format!("{}: the released core stopped", self.script.place()))?;
        Ok(events)
    }
}

impl Playback for ReleasedPlayback {
    fn step(&mut self) -> Result<Step> {
        let Some(text) = self.script.next_line()? else {
            return Ok(Step::End);
        };
        let place = self.script.place();
        let mut step = Step::Other;
        for event in self.send(&Request::Line { text, place })? {
            match event {
                Event::Wait { millis } => step = Step::Wait { millis },
                Event::Input(input) => step = Step::Input(convert_input(&input)),
                Event::Dump(json) => crate::print(json)?,
                Event::Screenshot(path) => {
                    screenshot::save(&self.store.data().screen, Path::new(&path))
                        .with_context(|| self.script.place())?;
                }
                _ => bail!("the released core gave an unexpected answer to a line"),
            }
        }
        Ok(step)
    }

    fn wait(&mut self, millis: u64) -> Result<()> {
        self.send(&Request::Wait { millis }).map(drop)
    }

    fn frame(&mut self) -> Result<Frame<'_>> {
        let Some(Event::Frame {
            contrast,
            tones,
            next_tick,
        }) = self.send(&Request::Frame)?.pop()
        else {
            bail!("the released core sent no frame");
        };
        let tone = |(hertz, millis)| Tone::new(hertz, millis);
        Ok(Frame {
            screen: &mut self.store.data_mut().screen,
            marks: Marks::default(),
            contrast,
            tones: tones.map(|tones| tones.into_iter().map(tone).collect()),
            next_tick: next_tick.map(Ticks),
        })
    }

    fn take_dump(&mut self) -> Result<Value> {
        let [Event::Dump(json)] = &self.send(&Request::Dump)?[..] else {
            bail!("the released core sent no dump");
        };
        Ok(serde_json::from_str(json)?)
    }

    /// That release had no application buttons.
    fn app_icons(&self) -> AppIcons {
        AppIcons::default()
    }

    fn start_gif(&mut self, gif: Gif) -> Result<()> {
        self.store.data_mut().gif = Some(gif);
        self.send(&Request::StartGif).map(drop)
    }

    fn finish_gif(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(gif) = self.store.data_mut().gif.take() else {
            return Ok(None);
        };
        Ok(Some(gif.finish(self.frame()?.screen, &Marks::default())))
    }

    fn verdict(&mut self) -> Result<ExitCode> {
        let name = self.script.name.clone();
        let events = self.send(&Request::Verdict { name })?;
        let [Event::Tell(verdict), Event::Status(status)] = &events[..] else {
            bail!("the released core sent no verdict");
        };
        crate::tell(verdict);
        Ok(ExitCode::from(*status))
    }

    /// The module records and stores nothing.
    fn close(&mut self) -> Result<()> {
        Ok(())
    }
}

/// The module's import for sending an event.
fn emit(mut caller: Caller<'_, Output>, address: u32, length: u32) -> Result<(), wasmi::Error> {
    let (json, output) = read_memory(&mut caller, address, length as usize)?;
    let event =
        serde_json::from_slice(json).map_err(|error| wasmi::Error::new(error.to_string()))?;
    match (event, &mut output.gif) {
        // One `wait` can send any number of these, so they are not collected.
        (Event::Still { ticks }, Some(gif)) => {
            gif.pass(&output.screen, &Marks::default(), Ticks(ticks))
        }
        (Event::Input(input), Some(gif)) => {
            gif.input(convert_input(&input));
            output.events.push(Event::Input(input));
        }
        (event, _) => output.events.push(event),
    }
    Ok(())
}

/// The module's import for sending its screen. Each byte is four pixels of a column, with the top
/// one in the lowest two bits and 3 for black.
fn show(mut caller: Caller<'_, Output>, address: u32) -> Result<(), wasmi::Error> {
    let (bytes, output) = read_memory(&mut caller, address, SCREEN_BYTES)?;
    for (index, (&byte, shown)) in bytes.iter().zip(&mut output.screen_bytes).enumerate() {
        if mem::replace(shown, byte) != byte {
            let (x, top) = (index % SCREEN_WIDTH, index / SCREEN_WIDTH * 4);
            let Ok(()) = output.screen.draw_iter((0..4).map(|row| {
                let point = Point::new(x as i32, (top + row) as i32);
                Pixel(point, Gray2::new(!byte >> (2 * row) & 3))
            }));
        }
    }
    Ok(())
}

fn read_memory<'a>(
    caller: &'a mut Caller<'_, Output>,
    address: u32,
    length: usize,
) -> Result<(&'a [u8], &'a mut Output), wasmi::Error> {
    let memory = caller.get_export("memory").and_then(Extern::into_memory);
    let memory = memory.ok_or_else(|| wasmi::Error::new("the module has no memory"))?;
    let (bytes, output) = memory.data_and_store_mut(caller);
    let bytes = bytes.get(address as usize..address as usize + length);
    let bytes = bytes.ok_or_else(|| wasmi::Error::new("the module sent a bad address"))?;
    Ok((bytes, output))
}

fn convert_input(input: &protocol::Input) -> Input {
    let key = |key: &protocol::Key| match key {
        protocol::Key::Left => Key::Left,
        protocol::Key::Right => Key::Right,
        protocol::Key::Up => Key::Up,
        protocol::Key::Down => Key::Down,
        protocol::Key::Action => Key::Action,
        protocol::Key::Home => Key::Home,
        protocol::Key::Menu => Key::Menu,
    };
    match input {
        protocol::Input::PenDown(x, y) => Input::PenDown(Point::new(*x, *y)),
        protocol::Input::PenMove(x, y) => Input::PenMove(Point::new(*x, *y)),
        protocol::Input::PenUp => Input::PenUp,
        protocol::Input::KeyDown(pressed) => Input::KeyDown(key(pressed)),
        protocol::Input::KeyUp(released) => Input::KeyUp(key(released)),
        protocol::Input::Focus(is_focused) => Input::Focus(*is_focused),
    }
}
