//! Compiles the forms on which the toolkit and the game shell are tested.

fn main() {
    palmetto_rc::build("resources/editor.rcp");
    palmetto_rc::build("resources/gallery.rcp");
    palmetto_rc::build("resources/mistakes.rcp");
    palmetto_rc::build("resources/notes.rcp");
    palmetto_rc::build("resources/small-game.rcp");
}
