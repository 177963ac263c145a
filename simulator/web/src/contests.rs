//! The functions by which the page sends and judges contest results. page/core.ts wraps them.
//!
//! Each sends lines of text through the mailbox, in the way that [`exports`](crate::exports) describes.

use palmetto_os::Word;
use palmetto_shell::contest::Entered;

use crate::{
    machine::{MAILBOX_SIZE, Machine},
    mailbox::{Message, text},
};

/// Whether the page should offer Send result now.
#[unsafe(no_mangle)]
extern "C" fn offers_result(machine: &mut Machine) -> bool {
    (machine.contests).is_some_and(|contests| contests.offers_result(&mut machine.device))
}

/// Sends the current player's result file, and then a last line with a name for that file. With no result, it
/// returns 0.
#[unsafe(no_mangle)]
extern "C" fn result_file(machine: &mut Machine) -> usize {
    let mut message = Message::new(machine.mailbox);
    let written =
        (machine.contests).map(|contests| contests.write_result(&mut machine.device, &mut message));
    let Some(Ok((code, player))) = written else {
        return 0;
    };
    message.line(format_args!("{code}-{}-{}", player.name, player.id));
    message.length
}

/// Checks the file in the mailbox, and enters its results. It sends a line for each result: `new` or `known`,
/// a tab and the contest's code; or `left out`, a tab and the reason.
#[unsafe(no_mangle)]
extern "C" fn collect(machine: &mut Machine, length: usize) -> usize {
    let Some(contests) = machine.contests else {
        return 0;
    };
    let file = &machine.mailbox[..length.min(MAILBOX_SIZE)];
    let [room, answer] = &mut *machine.scratch;
    let mut message = Message::new(answer);
    contests.check(file, room, &mut |found| match found {
        Ok(result) => match contests.enter(&mut machine.device, &result) {
            Ok(Entered::New) => message.line(format_args!("new\t{}", result.code)),
            Ok(Entered::Known) => message.line(format_args!("known\t{}", result.code)),
            Err(cause) => message.line(format_args!("left out\t{cause} ({})", result.player.name)),
        },
        Err(refusal) => message.line(format_args!("left out\t{refusal}")),
    });
    let length = message.length;
    machine.mailbox[..length].copy_from_slice(&answer[..length]);
    length
}

/// Sends a line for each contest that has results: its number of entrants, how many of them played under
/// earlier rules, and its code, with tabs between them.
#[unsafe(no_mangle)]
extern "C" fn tally(machine: &mut Machine) -> usize {
    let mut message = Message::new(machine.mailbox);
    if let Some(contests) = machine.contests {
        contests.tally(&mut machine.device, &mut |it| {
            message.line(format_args!("{}\t{}\t{}", it.entrants, it.earlier, it.code))
        });
    }
    message.length
}

/// Shows the leaderboard of the contest whose code is in the mailbox.
#[unsafe(no_mangle)]
extern "C" fn show_contest(machine: &mut Machine, length: usize) {
    if let Some(contests) = machine.contests {
        contests.show(
            &mut machine.device,
            Word::new(text(machine.mailbox, length)),
        );
    }
}
