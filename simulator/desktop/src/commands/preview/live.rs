//! The previewer's window: steps from page to page, and keeps its place when the file reloads.

use std::{cell::Cell, ops::ControlFlow, time::Instant};

use anyhow::Result;
use palmetto_rc::Arena;

use super::{
    Source,
    document::{Document, PageName},
    pictures,
    source::POLL_INTERVAL,
    stage,
};
use crate::{
    Runner,
    window::{Request, Viewer},
};

/// Why the window stopped showing a page.
enum Exit {
    Request(Request),
    Chosen(usize),
    Reloaded,
}

/// Where the user is in the file.
#[derive(Default)]
struct Bookmark {
    name: Option<PageName>,
    index: usize,
    /// Whether the list of pages is shown instead of the page.
    listing: bool,
}

impl Bookmark {
    /// The index of the bookmarked page. If the file has lost that page, its last index is used.
    fn find(&mut self, document: &Document) -> usize {
        let mut names = document.pages.iter().map(|page| Some(&page.name));
        match names.position(|name| name == self.name.as_ref()) {
            Some(index) => self.index = index,
            None if self.name.is_none() => self.set(document, 0),
            None => {}
        }
        self.index.min(document.pages.len().saturating_sub(1))
    }

    fn set(&mut self, document: &Document, index: usize) {
        if let Some(page) = document.pages.get(index) {
            (self.name, self.index) = (Some(page.name.clone()), index);
        }
    }
}

pub(super) fn run(mut source: Source, scale: Option<u32>) -> Result<()> {
    let (mut viewer, mut bookmark) = (Viewer::open(scale)?, Bookmark::default());
    while browse(&mut viewer, &mut source, &mut bookmark)?.is_continue() {}
    Ok(())
}

/// Shows one version of the file, until the file changes or the user quits.
fn browse(
    viewer: &mut Viewer,
    source: &mut Source,
    bookmark: &mut Bookmark,
) -> Result<ControlFlow<()>> {
    let (compiled, arena) = (source.last_good(), Arena::default());
    let document = Document::new(compiled.as_deref(), &arena);
    let mut unseen_error = source.first_error();
    loop {
        let (index, count) = (bookmark.find(&document), document.pages.len());
        let page = document.pages.get(index).filter(|_| !bookmark.listing);

        let file = source.path().file_name().unwrap_or_default().display();
        let place = match page {
            Some(page) => format!("{} ({} of {count})", page.name, index + 1),
            None => "contents".into(),
        };
        let faulty = source.first_error().map_or("", |_| " [has errors]");
        viewer.set_title(&format!("{file}{faulty}: {place}"))?;

        let mut interact = |runner: &mut Runner, chosen: &Cell<_>| {
            if let Some(error) = unseen_error.take() {
                runner.device().warn(error);
            }
            interact(viewer, source, runner, chosen)
        };
        let exit = match page {
            Some(page) => stage::page(&document, page, |runner| {
                pictures::check(page, runner);
                interact(runner, &Cell::new(None))
            }),
            None => stage::contents(&document, index, interact),
        }?;
        let next = match exit {
            Exit::Request(Request::Quit) => return Ok(ControlFlow::Break(())),
            Exit::Request(Request::Home) => {
                bookmark.listing = !bookmark.listing;
                continue;
            }
            Exit::Reloaded => return Ok(ControlFlow::Continue(())),
            Exit::Request(Request::Next) => index + 1,
            Exit::Request(Request::Previous) => index + count.saturating_sub(1),
            Exit::Chosen(index) => index,
        };
        bookmark.set(&document, next % count.max(1));
        bookmark.listing = false;
    }
}

/// Gives the user's input to one page's device, until the user leaves the page or the file changes.
fn interact(
    viewer: &mut Viewer,
    source: &mut Source,
    runner: &mut Runner,
    chosen: &Cell<Option<usize>>,
) -> Result<Exit> {
    let mut polled = Instant::now();
    loop {
        if let Some(request) = viewer.turn(runner, POLL_INTERVAL)? {
            return Ok(Exit::Request(request));
        }
        if let Some(index) = chosen.take() {
            return Ok(Exit::Chosen(index));
        }
        if polled.elapsed() >= POLL_INTERVAL {
            polled = Instant::now();
            if source.is_due() && source.compile() {
                return Ok(Exit::Reloaded);
            }
        }
    }
}
