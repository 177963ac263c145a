use palmetto_os::{Boundary, Edit, Key};
use sdl2::{
    controller::{Axis, Button as PadButton},
    keyboard::{Mod, Scancode},
};

use super::*;

const PAD_CENTER: Point = Point::new(100, 286);

fn inputs(script: impl FnOnce(&mut Controls)) -> Vec<Input> {
    let mut controls = Controls {
        has_num_lock: true,
        ..Controls::default()
    };
    script(&mut controls);
    let input = |action| match action {
        Action::Input(input) => input,
        other => panic!("{other:?} is no input"),
    };
    controls.actions.into_iter().map(input).collect()
}

impl Controls {
    fn key(&mut self, code: Keycode) {
        self.key_down(code, None, Mod::NOMOD, false);
    }

    fn repeat(&mut self, code: Keycode) {
        self.key_down(code, None, Mod::NOMOD, true);
    }
}

#[test]
fn stroke_that_starts_on_the_glass_presses_no_button() {
    let start = Point::new(0, 219);
    let inputs = inputs(|controls| {
        controls.mouse_down(GLASS.top_left + start);
        controls.mouse_move(PAD_CENTER);
        controls.mouse_up();
    });
    let end = PAD_CENTER - GLASS.top_left;
    assert_eq!(
        inputs,
        [Input::PenDown(start), Input::PenMove(end), Input::PenUp]
    );
}

#[test]
fn button_draws_nothing_when_dragged_to_the_screen() {
    let inputs = inputs(|controls| {
        controls.mouse_down(PAD_CENTER);
        controls.mouse_move(GLASS.center());
        controls.mouse_up();
    });
    assert_eq!(
        inputs,
        [Input::KeyDown(Key::Action), Input::KeyUp(Key::Action)]
    );
}

#[test]
fn button_stays_down_until_its_last_holder_lets_go() {
    let inputs = inputs(|controls| {
        controls.key(Keycode::SPACE);
        controls.key(Keycode::RETURN);
        assert_eq!(controls.held(), [Button::Key(Key::Action)]);
        controls.key_up(Keycode::SPACE);
    });
    assert_eq!(inputs, [Input::KeyDown(Key::Action)]);
}

#[test]
fn press_brings_the_focus_back_but_a_late_release_does_not() {
    let inputs = inputs(|controls| {
        controls.key(Keycode::LEFT);
        controls.set_focus(false);
        controls.key_up(Keycode::LEFT);
        controls.mouse_move(GLASS.center());
        controls.key(Keycode::UP);
    });
    let (left, up) = (Input::KeyDown(Key::Left), Input::KeyDown(Key::Up));
    assert_eq!(inputs, [left, Input::Focus(false), Input::Focus(true), up]);
}

#[test]
fn space_enter_and_backspace_are_text_while_typing_and_enter_does_not_repeat() {
    let inputs = inputs(|controls| {
        controls.is_typing = true;
        controls.key(Keycode::SPACE);
        controls.text(" ");
        controls.key(Keycode::BACKSPACE);
        controls.repeat(Keycode::BACKSPACE);
        controls.key(Keycode::KP_ENTER);
        controls.repeat(Keycode::KP_ENTER);
        controls.is_typing = false;
        controls.key_up(Keycode::KP_ENTER);
    });
    assert_eq!(inputs, [' ', '\u{8}', '\u{8}', '\n'].map(Input::Char));
}

#[test]
fn space_that_opens_the_keyboard_types_nothing_and_is_still_released() {
    let inputs = inputs(|controls| {
        controls.key(Keycode::SPACE);
        controls.is_typing = true;
        controls.text(" ");
        controls.repeat(Keycode::SPACE);
        controls.text(" ");
        controls.key_up(Keycode::SPACE);
    });
    assert_eq!(
        inputs,
        [Input::KeyDown(Key::Action), Input::KeyUp(Key::Action)]
    );
}

#[test]
fn digit_starts_an_app_only_in_a_program_that_allows_it_and_outside_text() {
    for (digits_start_apps, is_typing, expected) in [
        (true, false, Input::AppButton(1)),
        (true, true, Input::Char('2')),
        (false, false, Input::Char('2')),
    ] {
        let inputs = inputs(|controls| {
            (controls.digits_start_apps, controls.is_typing) = (digits_start_apps, is_typing);
            controls.key(Keycode::NUM_2);
            controls.text("2");
            controls.key_up(Keycode::NUM_2);
            controls.key(Keycode::F8);
        });
        assert_eq!(inputs, [expected, Input::AppButton(3)]);
    }
}

#[test]
fn keypad_steers_only_with_num_lock_off_and_never_on_a_mac() {
    let inputs = inputs(|controls| {
        controls.key(Keycode::KP_4);
        controls.key_down(Keycode::KP_6, None, Mod::NUMMOD, false);
        controls.has_num_lock = false;
        controls.key(Keycode::KP_7);
        controls.text("7");
    });
    assert_eq!(inputs, [Input::KeyDown(Key::Left), Input::Char('7')]);
}

#[test]
fn keys_edit_as_in_any_editor() {
    use {Boundary::*, Edit::*};

    let (control, shift) = (Mod::LCTRLMOD, Mod::RSHIFTMOD);
    for (code, modifiers, edit) in [
        (Keycode::HOME, Mod::NOMOD, MoveTo(LineStart)),
        (Keycode::KP_7, Mod::NOMOD, MoveTo(LineStart)),
        (Keycode::END, shift, ExtendTo(LineEnd)),
        (Keycode::HOME, control | shift, ExtendTo(TextStart)),
        (Keycode::END, control, MoveTo(TextEnd)),
        (Keycode::LEFT, control, MoveTo(WordLeft)),
        (Keycode::RIGHT, Mod::LALTMOD | shift, ExtendTo(WordRight)),
        (Keycode::LEFT, Mod::LGUIMOD, MoveTo(LineStart)),
        (Keycode::BACKSPACE, control, DeleteWordLeft),
        (Keycode::DELETE, control, DeleteWordRight),
        (Keycode::RETURN, control, Accept),
    ] {
        let inputs = inputs(|controls| {
            controls.is_typing = true;
            controls.key_down(code, None, modifiers, false);
        });
        assert_eq!(inputs, [Input::Edit(edit)], "{code} with {modifiers}");
    }
}

#[test]
fn control_q_quits_in_a_russian_layout_but_control_a_does_not_in_a_french_one() {
    for (letter, actions) in [('й', &[Action::Quit][..]), ('a', &[])] {
        let (mut controls, code) = (Controls::default(), Keycode::from_i32(letter as i32));
        controls.key_down(code.unwrap(), Some(Scancode::Q), Mod::LCTRLMOD, false);
        assert_eq!(controls.take_actions(), actions);
    }
}

#[test]
fn page_down_repeats_but_escape_does_not_and_alt_tab_does_nothing() {
    let inputs = inputs(|controls| {
        for code in [Keycode::ESCAPE, Keycode::PAGEDOWN] {
            controls.key(code);
            controls.repeat(code);
        }
        controls.key_down(Keycode::TAB, None, Mod::LALTMOD, false);
    });
    let page = Input::Scroll(Scroll::Pages(1));
    assert_eq!(inputs, [Input::Back, page, page]);
}

#[test]
fn stick_does_not_chatter_around_its_threshold() {
    let inputs = inputs(|controls| {
        for value in [9000, 17_000, 16_000, 17_000, 12_000, i16::MIN, 0] {
            let (timestamp, which, axis) = (0, 0, Axis::LeftX);
            controls.follow(&Event::ControllerAxisMotion {
                timestamp,
                which,
                axis,
                value,
            });
        }
    });
    let (left, right) = (Key::Left, Key::Right);
    assert_eq!(
        inputs,
        [
            Input::KeyDown(right),
            Input::KeyDown(left),
            Input::KeyUp(right),
            Input::KeyUp(left)
        ]
    );
}

#[test]
fn gamepad_that_is_unplugged_lets_go_of_its_own_buttons() {
    let timestamp = 0;
    let inputs = inputs(|controls| {
        for (which, button) in [
            (1, PadButton::A),
            (2, PadButton::DPadUp),
            (1, PadButton::LeftShoulder),
        ] {
            controls.follow(&Event::ControllerButtonDown {
                timestamp,
                which,
                button,
            });
        }
        controls.follow(&Event::ControllerDeviceRemoved {
            timestamp,
            which: 1,
        });
    });
    let (action, up) = (Input::KeyDown(Key::Action), Input::KeyDown(Key::Up));
    assert_eq!(inputs, [action, up, Input::Back, Input::KeyUp(Key::Action)]);
}
