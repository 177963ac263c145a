//! How forms, menus and dialogs behave, on an app that shows one of everything.

mod buttons;
mod calendar;
mod databases;
mod dialogs;
mod editing;
mod editor;
mod fields;
mod gallery;
mod keyboard;
mod menus;
mod mistakes;
mod moving;
mod navigation;
mod notes;
mod pen;
mod prefs;
mod rows;
mod silkscreen;
mod time;
mod tracks;
mod typed_records;
mod writing;
