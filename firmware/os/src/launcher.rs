//! The launcher: an app like any other, whose form has a button for each installed app.

use palmetto_tables::ObjectId;

use crate::{App, Event, Manifest, Os, os::BUILT_IN, system, text, ui::Slot};

pub(crate) static MANIFEST: Manifest = Manifest::new("launcher", &system::RESOURCES).unlisted();

/// How many buttons the form has.
pub(crate) const CELLS: usize = 9;

pub(crate) struct Launcher;

impl App for Launcher {
    fn handle(&mut self, event: Event, os: &mut Os) {
        match event {
            Event::Opened => {
                os.open(system::LAUNCHER_FORM);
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
    let manifests = os.manifests.clone();
    let order = (BUILT_IN..manifests.len()).chain(0..BUILT_IN);
    let listed = order
        .map(move |index| manifests[index])
        .filter(|manifest| manifest.is_listed);
    (system::FIRST_CELL.0..).map(ObjectId).zip(listed)
}
