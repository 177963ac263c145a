//! How forms, menus and dialogs behave, on an app that shows one of everything.

mod buttons;
mod dialogs;
mod gallery;
mod menus;
mod pen;
mod time;
