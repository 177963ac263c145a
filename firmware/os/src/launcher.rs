//! The launcher: an app like any other, whose form has a button for each installed app. It also shows the
//! time, and each app's [status](App::status).

use embedded_graphics::geometry::Point;
use heapless::Vec;
use palmetto_tables::ObjectId;

use crate::{
    App, Canvas, Event, Manifest, Os, Report, TextStyle, Word,
    fonts::{BOLD, STANDARD},
    graphics::Area,
    gray,
    os::BUILT_IN,
    system, text,
    ui::Slot,
};

pub(crate) static MANIFEST: Manifest = Manifest::new("launcher", &system::RESOURCES).unlisted();

/// How many buttons the full form has, and how many the form with higher rows has.
pub(crate) const CELLS: usize = 9;
const HIGH_CELLS: usize = 6;
/// The right end of the title bar.
const CLOCK: Area = Area::new(120, 0, 40, 13);

#[derive(Default)]
pub(crate) struct Launcher {
    /// Each listed app's status, in the order of [`cells`].
    statuses: Vec<Word, CELLS>,
    /// The hour and the minute that show. They are `u32`, which every image can already format.
    time: Option<(u32, u32)>,
}

impl Launcher {
    pub(crate) fn set_statuses(&mut self, statuses: Vec<Word, CELLS>, os: &mut Os) {
        if self.statuses != statuses {
            self.statuses = statuses;
            os.invalidate_gadget(system::LAUNCHER_CAPTIONS);
        }
    }

    pub(crate) fn follow_clock(&mut self, os: &mut Os) {
        let time = os.now().map(|now| (now.hour().into(), now.minute().into()));
        if core::mem::replace(&mut self.time, time) != time {
            os.ui.dirty.add(CLOCK);
        }
    }
}

impl App for Launcher {
    fn handle(&mut self, event: Event, os: &mut Os) {
        match event {
            Event::Opened => {
                os.open(match cells(os).count() {
                    ..=HIGH_CELLS => system::LAUNCHER_FORM,
                    _ => system::FULL_LAUNCHER_FORM,
                });
                os.set_enabled(system::LAUNCHER_CAPTIONS, false);
                for (cell, manifest) in cells(os) {
                    let Some(slot) = os.ui.find_in_front(cell) else {
                        continue;
                    };
                    let resources = manifest.resources;
                    match resources.name.0 {
                        [] => os.set_text(cell, manifest.name),
                        name => os.ui.set_text(slot, name),
                    }
                    os.ui
                        .set_picture(slot, resources.icon.unwrap_or(&system::bitmaps::APP_BITMAP));
                    os.ui.set_visible(slot, true);
                }
            }
            Event::Selected(tapped) => {
                if let Some((_, manifest)) = cells(os).find(|&(cell, _)| cell == tapped) {
                    os.launch(manifest.name);
                }
            }
            Event::Char(letter) => _ = find_icon(letter, os),
            Event::Command(system::LAUNCHER_HELP_ITEM) => os.help(system::LAUNCHER_HELP),
            Event::Command(system::LAUNCHER_ABOUT_ITEM) => os.about(system::LAUNCHER_ABOUT),
            _ => {}
        }
    }

    fn draw(&self, _: ObjectId, canvas: &mut Canvas, os: &Os) {
        if let Some((hour, minute)) = self.time {
            let (end, style) = (Point::new(CLOCK.right - 1, 2), TextStyle::new(&BOLD));
            canvas.text(
                format_args!("{hour}:{minute:02}"),
                end,
                style.right_aligned(),
            );
        }
        for (cell, status) in (system::FIRST_CELL.0..).zip(&self.statuses) {
            if !status.is_empty()
                && let Some(line) = os
                    .slot(ObjectId(cell))
                    .and_then(|it| os.ui.line_under_name(it))
            {
                let corner = line.centered(STANDARD.width(status.codes()) - 1, line.height());
                let canvas = &mut canvas.within(line.grown(2));
                canvas.line(status.codes(), corner, &STANDARD, gray::DARK);
            }
        }
    }

    fn describe(&self, report: &mut Report, os: &Os) {
        match self.time {
            Some((hour, minute)) => report.text("time", format_args!("{hour}:{minute:02}")),
            None => report.null("time"),
        }
        report.record("statuses", |statuses| {
            for ((_, app), status) in cells(os).zip(&self.statuses) {
                statuses.text(app.name, status);
            }
        });
    }
}

/// Moves the focus ring to the next icon whose name starts with `letter`, and returns that icon's button.
fn find_icon(letter: char, os: &mut Os) -> Option<Slot> {
    let (initial, ui) = (text::nearest(letter).map(text::capital), &os.ui);
    let matching = cells(os)
        .filter_map(|(cell, _)| ui.find_in_front(cell))
        .filter(|&slot| ui.text(slot).first().copied().map(text::capital) == initial);
    let slot = matching.min_by_key(|&slot| Some(slot) <= ui.ringed())?;
    os.ui.show_ring(true);
    os.ui.move_focus(slot);
    Some(slot)
}

/// Each listed app with its button, with Prefs last. The buttons' ids are consecutive.
pub(crate) fn cells<'a>(
    os: &Os<'a>,
) -> impl Iterator<Item = (ObjectId, &'a Manifest<'a>)> + use<'a> {
    let (built_in, installed) = os.manifests.split_at(BUILT_IN);
    let mut listed = Vec::<_, CELLS>::new();
    for &manifest in installed.iter().chain(built_in).filter(|it| it.is_listed) {
        _ = listed.push(manifest); // `install` refuses an app that would have no button.
    }
    (system::FIRST_CELL.0..).map(ObjectId).zip(listed)
}
