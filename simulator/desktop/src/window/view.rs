//! Keeps the window's pixels up to date, sending only the parts that have changed.

use std::{
    mem::ManuallyDrop,
    time::{Duration, Instant},
};

use anyhow::{Error, Result};
use embedded_graphics::{image::GetPixel, pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::{OutputSettingsBuilder, SimulatorDisplay};
use palmetto_os::{Key, Screen};
use sdl2::{
    EventPump, VideoSubsystem, pixels::PixelFormatEnum, rect::Rect, surface::Surface, video::Window,
};

use super::{case, layout};
use crate::output::tints::{self, Tints};

const TITLE: &str = "Palmetto";
const ANNOUNCEMENT_TIME: Duration = Duration::from_secs(5);

pub(super) struct View {
    /// The window is never destroyed, but closes when the process exits. With each event that it waited for, SDL
    /// sends its X window a message by a second connection. If a busy server destroyed the window
    /// before reading that message, Xlib would abort the process.
    window: ManuallyDrop<Window>,
    scale: u32,
    /// The handheld with every button up, and with every button down.
    cases: [Surface<'static>; 2],
    /// Which buttons are shown as down. With `None`, the whole window must be drawn.
    shown: Option<[bool; Key::ALL.len()]>,
    tints: Tints,
    announced: Option<Instant>,
}

impl View {
    pub(super) fn open(video: &VideoSubsystem, scale: u32) -> Result<Self> {
        let size = layout::CASE * scale;
        let case = |scale, pressed| {
            let picture = case::paint(scale, pressed);
            surface(
                picture.take(),
                layout::CASE * scale,
                PixelFormatEnum::RGBA32,
            )
        };
        let cases = [case(scale, false)?, case(scale, true)?];
        let mut builder = video.window(TITLE, size.width, size.height);
        let mut window = builder.position_centered().build()?;
        // X takes an icon in one request, which a large scale would overfill.
        window.set_icon(case(1, false)?);
        Ok(Self {
            window: ManuallyDrop::new(window),
            scale,
            cases,
            shown: None,
            tints: tints::USUAL,
            announced: None,
        })
    }

    pub(super) fn invalidate(&mut self) {
        self.shown = None;
    }

    pub(super) fn set_contrast(&mut self, level: u8) {
        let tints = tints::at_contrast(level);
        if std::mem::replace(&mut self.tints, tints) != tints {
            self.invalidate();
        }
    }

    pub(super) fn set_title(&mut self, subject: &str) -> Result<()> {
        Ok(self.window.set_title(&format!("{subject} - {TITLE}"))?)
    }

    /// Puts a message in the title bar for a while, where it disturbs no game.
    pub(super) fn announce(&mut self, message: &str) {
        let title = self.window.set_title(&format!("{TITLE}: {message}"));
        self.announced = title.is_ok().then(Instant::now);
    }

    pub(super) fn show(
        &mut self,
        screen: &mut Screen,
        is_held: impl Fn(Key) -> bool,
        events: &EventPump,
    ) -> Result<()> {
        if self
            .announced
            .take_if(|time| time.elapsed() > ANNOUNCEMENT_TIME)
            .is_some()
        {
            self.window.set_title(TITLE)?;
        }
        let held = Key::ALL.map(is_held);
        let shown = self.shown.replace(held);
        let mut target = self.window.surface(events).map_err(Error::msg)?;
        let mut changes: Vec<_> = screen.take_changes().collect();
        let mut updated = Vec::new();
        if shown.is_none() {
            changes = vec![screen.bounding_box()];
            updated.push(target.rect());
            self.cases[0]
                .blit(None, &mut target, None)
                .map_err(Error::msg)?;
        }
        let shown = shown.unwrap_or_default();
        for key in Key::ALL {
            let down = held[key as usize];
            if down != shown[key as usize] {
                let place = self.place(layout::button(key));
                let case = &self.cases[usize::from(down)];
                updated.extend(case.blit(place, &mut target, place).map_err(Error::msg)?);
            }
        }
        for area in changes {
            let place = self.place(area.translate(layout::SCREEN.top_left));
            let picture = self.enlarge(screen, area)?;
            updated.extend(picture.blit(None, &mut target, place).map_err(Error::msg)?);
        }
        if !updated.is_empty() {
            target.update_window_rects(&updated).map_err(Error::msg)?;
        }
        Ok(())
    }

    /// Part of the screen as the window shows it: tinted and scaled.
    fn enlarge(&self, screen: &Screen, area: Rectangle) -> Result<Surface<'static>> {
        let grays = area.points().filter_map(|point| screen.pixel(point));
        let tints = grays.map(|gray| self.tints[usize::from(gray.luma())]);
        let mut display = SimulatorDisplay::<Rgb888>::new(area.size);
        let Ok(()) = display.fill_contiguous(&display.bounding_box(), tints);
        let settings = OutputSettingsBuilder::new().scale(self.scale).build();
        let image = display.to_rgb_output_image(&settings);
        surface(
            image.as_image_buffer().to_vec(),
            image.size(),
            PixelFormatEnum::RGB24,
        )
    }

    fn place(&self, area: Rectangle) -> Rect {
        let (corner, size) = (
            area.top_left * self.scale.cast_signed(),
            area.size * self.scale,
        );
        Rect::new(corner.x, corner.y, size.width, size.height)
    }
}

impl Drop for View {
    fn drop(&mut self) {
        self.window.hide();
    }
}

/// An opaque surface with a copy of `bytes`.
fn surface(mut bytes: Vec<u8>, size: Size, format: PixelFormatEnum) -> Result<Surface<'static>> {
    let pitch = size.width * format.byte_size_per_pixel() as u32;
    Surface::from_data(&mut bytes, size.width, size.height, pitch, format)
        .and_then(|borrowed| borrowed.convert_format(PixelFormatEnum::RGB888))
        .map_err(Error::msg)
}
