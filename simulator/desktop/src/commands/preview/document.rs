//! One compiled version of an .rcp file, with a page for each of its forms, menus and alerts.

use std::{collections::HashMap, fmt};

use palmetto_os::tables::{Alert, Form, Kind, Menu, Resources};
use palmetto_rc::{Arena, Compiled};

pub(super) struct Document<'a> {
    pub(super) tables: Resources<'a>,
    pub(super) pages: Vec<Page<'a>>,
    /// The name of each automatic id, since its number means nothing to the file's author.
    names: HashMap<u16, String>,
    /// The last [`PageName::repeat`] given for each kind and id.
    repeats: HashMap<(&'static str, String), usize>,
}

pub(super) struct Page<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) name: PageName,
}

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Form(&'a Form<'a>),
    Menu(&'a Menu<'a>),
    Alert(&'a Alert<'a>),
}

/// Identifies a page, so that the previewer can return to it after the file changes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct PageName {
    kind: &'static str,
    /// An automatic id goes by its name, since its number moves when another name is added.
    id: String,
    /// How many earlier pages have this kind and id, ignoring case.
    repeat: usize,
}

impl<'a> Document<'a> {
    /// `compiled` is `None` if the file has never compiled, and the document then has no pages.
    pub(super) fn new(compiled: Option<&'a Compiled>, arena: &'a Arena) -> Self {
        let tables = compiled.map_or(Resources::new(), |it| it.tables(arena));
        let mut document = Self {
            tables,
            pages: Vec::new(),
            repeats: HashMap::new(),
            names: compiled.map(automatic_names).unwrap_or_default(),
        };
        for form in tables.forms {
            document.add("form", form.id.0, Subject::Form(form));
        }
        for menu in tables.menus {
            document.add("menu", menu.id.0, Subject::Menu(menu));
        }
        for alert in tables.alerts {
            document.add("alert", alert.id.0, Subject::Alert(alert));
        }
        document
    }

    /// The name of an automatic id, or the number of any other id.
    pub(super) fn name(&self, id: u16) -> String {
        let name = self.names.get(&id).cloned();
        name.unwrap_or_else(|| id.to_string())
    }

    fn add(&mut self, kind: &'static str, id: u16, subject: Subject<'a>) {
        let id = self.name(id);
        // `--png` uses these as file names, and some file systems ignore case.
        let repeat = self.repeats.entry((kind, id.to_ascii_lowercase()));
        let repeat = *repeat.and_modify(|count| *count += 1).or_default();
        let name = PageName { kind, id, repeat };
        self.pages.push(Page { subject, name });
    }
}

fn automatic_names(compiled: &Compiled) -> HashMap<u16, String> {
    let ids = compiled.automatic_ids().iter();
    ids.map(|(name, id)| (*id, name.clone())).collect()
}

impl Page<'_> {
    /// The form's or alert's title, or the title of the menu's first pulldown.
    pub(super) fn title(&self) -> &[u8] {
        let title = match self.subject {
            Subject::Form(form) => {
                let mut objects = form.objects.iter();
                let title = objects.find(|object| matches!(object.kind, Kind::Title));
                title.map(|title| title.text)
            }
            Subject::Menu(menu) => menu.pulldowns.first().map(|pulldown| pulldown.title),
            Subject::Alert(alert) => Some(alert.title),
        };
        title.unwrap_or_default().0
    }
}

impl fmt::Display for PageName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.kind, self.id)?;
        match self.repeat {
            0 => Ok(()),
            repeat => write!(out, "~{}", repeat + 1),
        }
    }
}
