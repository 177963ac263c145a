//! Compiles the calibration screen and the pictures of the silkscreen and the touch keys.

fn main() {
    palmetto_rc::build("../../resources/board/board.rcp");
    palmetto_rc::build("../../resources/board/silkscreen.rcp");
}
