//! Attractor.

use palmetto_os::{Manifest, Os};

use crate::shell::Game;

mod ids {
    include!(concat!(env!("OUT_DIR"), "/attractor.rs"));
}

pub(crate) static MANIFEST: Manifest = Manifest::new("attractor", &ids::RESOURCES);

pub(crate) struct Attractor;

impl Attractor {
    pub(crate) const fn new() -> Self {
        Self
    }
}

impl Game for Attractor {
    fn show_title(&self, os: &mut Os) {
        os.open(ids::TITLE_FORM);
    }
    fn handle_between_games(&mut self, _: palmetto_os::Event, _: &mut Os) -> bool {
        false
    }
    fn start(&mut self, _: &mut Os) {}
    fn show(&self, _: &mut Os) {}
    fn handle(&mut self, _: palmetto_os::Event, _: &mut Os) {}
    fn next_tick(&self) -> Option<palmetto_os::Ticks> {
        None
    }
    fn advance(&mut self, _: palmetto_os::Ticks, _: &mut Os) {}
    fn is_over(&self) -> bool {
        true
    }
    fn finish(&mut self, _: &mut Os) {}
    fn draw(&self, _: palmetto_os::tables::ObjectId, _: &mut palmetto_os::Canvas, _: &Os) {}
    fn describe(&self, _: &mut palmetto_os::Report, _: &Os) {}
}
