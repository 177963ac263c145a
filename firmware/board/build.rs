//! Compiles the calibration screen and the touch keys' picture.

fn main() {
    palmetto_rc::build("../../resources/board/board.rcp");
    palmetto_rc::build("../../resources/board/keypad.rcp");
}
