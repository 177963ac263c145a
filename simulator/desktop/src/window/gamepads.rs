//! Opens each gamepad as it is plugged in.

use sdl2::{GameControllerSubsystem, Sdl, controller::GameController, event::Event};

/// A gamepad wakes nobody, so it is read this often while it can be used.
const POLL_MILLIS: u32 = 10;

pub(super) struct Gamepads {
    open: Vec<GameController>,
    subsystem: GameControllerSubsystem,
}

impl Gamepads {
    /// `None` where SDL cannot look for gamepads.
    pub(super) fn new(sdl: &Sdl) -> Option<Self> {
        // Left to itself, SDL would wake every millisecond for as long as a gamepad is plugged in.
        sdl2::hint::set("SDL_AUTO_UPDATE_JOYSTICKS", "0");
        Some(Self {
            open: Vec::new(),
            subsystem: sdl.game_controller().ok()?,
        })
    }

    /// Turns what the gamepads have done into events. Returns how soon to do so again, if one is plugged in.
    pub(super) fn poll(&self) -> Option<u32> {
        self.subsystem.update();
        (!self.open.is_empty()).then_some(POLL_MILLIS)
    }

    /// SDL also reports the gamepads that are there at the start as added.
    pub(super) fn follow(&mut self, event: &Event) {
        match *event {
            Event::ControllerDeviceAdded { which, .. } => match self.subsystem.open(which) {
                Ok(gamepad) => self.open.push(gamepad),
                Err(cause) => crate::tell(format_args!("cannot open a gamepad: {cause}")),
            },
            Event::ControllerDeviceRemoved { .. } => self.open.retain(GameController::attached),
            _ => {}
        }
    }
}
