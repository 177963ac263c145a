//! Text from the desktop's clipboard, as input.

use palmetto_os::{Edit, Input};
use unicode_normalization::UnicodeNormalization;

/// No field holds more characters than this.
const MAX_PASTED: usize = 1000;

/// The input that types `text`, with line breaks that do not press Enter. If `text` is empty, the device
/// pastes from its own clipboard.
pub(super) fn pasted(text: &str) -> Vec<Input> {
    if text.is_empty() {
        return vec![Input::Edit(Edit::Paste)];
    }
    let input = |character: char| match character {
        '\n' => Some(Input::Edit(Edit::LineBreak)),
        '\t' => Some(Input::Char(' ')),
        _ => (!character.is_control()).then_some(Input::Char(character)),
    };
    text.nfc().filter_map(input).take(MAX_PASTED).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_are_composed_and_no_line_ending_is_enter() {
        let (e, line_break) = (Input::Char('é'), Input::Edit(Edit::LineBreak));
        assert_eq!(
            pasted("e\u{301}\r\n\u{8}é\t"),
            [e, line_break, e, Input::Char(' ')]
        );
    }
}
