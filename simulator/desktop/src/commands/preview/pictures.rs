//! `--png`: each form, pulldown and alert as a picture.

use std::{fs, path::Path, process::ExitCode};

use anyhow::{Context, Result};
use palmetto_os::{Key, Screen, tables::Bounds};
use palmetto_output::{Inputs, Kind, Output, printable, write_all};
use palmetto_rc::Arena;

use super::{
    Source,
    document::{Document, Page, Subject},
    stage,
};
use crate::Runner;

pub(super) fn write(source: &Source, folder: &Path) -> Result<ExitCode> {
    let Some(compiled) = source.last_good() else {
        return Ok(ExitCode::FAILURE);
    };
    let arena = Arena::default();
    let document = Document::new(Some(&compiled), &arena);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    if document.pages.is_empty() {
        let file = source.path().display();
        crate::tell(format_args!("{file} has no forms, menus or alerts"));
    }
    let inputs = Inputs::new(compiled.report().inputs());
    let mut files = Vec::new();
    for page in &document.pages {
        for (name, png) in stage::page(&document, page, |runner| pictures(page, runner)) {
            files.push((Output::new(folder.join(name), Kind::Png, &inputs)?, png));
        }
    }
    write_all(files.iter().map(|(output, png)| (output, png.as_slice())))?;
    for (output, _) in &files {
        crate::print(printable(output.path().display()))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The file name and the bytes of each of a page's pictures.
fn pictures(page: &Page, runner: &mut Runner) -> Vec<(String, Vec<u8>)> {
    if !check(page, runner) {
        return Vec::new();
    }
    let stem = page.name.to_string().replace(' ', "-");
    let Subject::Menu(menu) = page.subject else {
        return vec![(format!("{stem}.png"), crate::to_png(&runner.screen()))];
    };
    let pulldown = |number| {
        let png = crate::to_png(&runner.screen());
        stage::press(runner, Key::Right);
        (format!("{stem}-{number}.png"), png)
    };
    (1..=menu.pulldowns.len()).map(pulldown).collect()
}

/// Warns of any part of a page that the device cannot show. Returns false if it can show none of the page.
pub(super) fn check(page: &Page, runner: &Runner) -> bool {
    const TOO_FULL: &str = "it has more objects than the os can hold";
    let (name, dump) = (&page.name, runner.dump());
    let obstacle = match page.subject {
        Subject::Form(form) if dump["form"]["id"] != form.id.0 => Some(TOO_FULL),
        Subject::Alert(_) if dump["alert"].is_null() => Some(TOO_FULL),
        Subject::Menu(menu) if menu.pulldowns.is_empty() => Some("it has no pulldowns"),
        _ => None,
    };
    if let Some(obstacle) = obstacle {
        crate::tell(format_args!("cannot show {name}: {obstacle}"));
        return false;
    }
    let areas = match page.subject {
        Subject::Form(form) => vec![form.bounds],
        Subject::Menu(menu) => menu.pulldowns.iter().map(|it| it.bounds).collect(),
        Subject::Alert(_) => Vec::new(),
    };
    if !areas.into_iter().all(is_on_screen) {
        crate::tell(format_args!(
            "cannot show all of {name}: it reaches beyond the screen"
        ));
    }
    true
}

fn is_on_screen(bounds: Bounds) -> bool {
    let fits = |start: i16, length: i16| {
        start >= 0 && i32::from(start) + i32::from(length) <= Screen::SIDE
    };
    fits(bounds.x, bounds.width) && fits(bounds.y, bounds.height)
}
