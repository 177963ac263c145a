//! Contests: leaderboards that people know by a code, and whose results travel from entrants to a judge.

use palmetto_os::{Device, Leaderboard, Os, SaveError, Word};
use palmetto_store::{Name, contests_in};

use crate::{ids, result};

/// Describes a game's contests to a host, which sends an entrant's results and collects them for a judge.
#[derive(Debug, Clone, Copy)]
pub struct Contests {
    /// The name of the game's app.
    pub app: &'static str,
    /// The game's leaderboards from this slot on are contests'.
    pub first_board: Leaderboard,
    /// The leaderboard of the contest that the player is in, if they are in one.
    pub current: fn(&Os) -> Option<Leaderboard>,
    /// Puts the player in the contest that has this leaderboard.
    pub choose: fn(Leaderboard, &mut Os),
}

/// What an entrant sends to the judge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContestEntry<'b> {
    /// The contest's code, which may be empty.
    pub code: Word,
    /// The entrant's name.
    pub name: Word,
    /// A save with that contest's results, and nothing else.
    pub save: &'b [u8],
}

/// What [`Contests::collect`] has found in a save.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collected {
    /// How many names have a result in a contest.
    pub results: usize,
    /// How many of those results were better than what the device had.
    pub new: usize,
}

impl Contests {
    /// The results of the player's contest, while the game shows its title or its leaderboard. They are put
    /// in `buffer`, for which 4 KiB is always enough.
    pub fn entry<'b>(&self, device: &mut Device, buffer: &'b mut [u8]) -> Option<ContestEntry<'b>> {
        device.as_app(self.app, move |os| {
            let is_at_rest = os.has_object(ids::RESUME_BUTTON) || os.has_object(ids::BOARD_TABLE);
            let board = (self.current)(os).filter(|_| is_at_rest && !os.has_dialog())?;
            let (store, app) = os.store();
            let contest = store.contest(app, board)?;
            Some(ContestEntry {
                code: Word::from_codes(&contest.code()),
                name: result::last_name(os),
                save: contest.export(buffer)?,
            })
        })?
    }

    /// Takes the contests' results from another device's save, and nothing else. The game then comes to the
    /// front, and shows the last of those contests.
    pub fn collect(&self, device: &mut Device, save: &[u8]) -> Result<Collected, SaveError> {
        let (mut collected, contests) = (
            Collected::default(),
            contests_in(save, self.app, self.first_board)?,
        );
        let enter_all = |os: &mut Os| {
            for contest in contests {
                for standing in contest.standings() {
                    let is_new =
                        os.change_saved_data(|store, _| store.collect(&contest, standing))?;
                    collected.results += 1;
                    collected.new += usize::from(is_new);
                }
                (self.choose)(contest.board(), os);
            }
            Ok(os.is_in_front())
        };
        let is_in_front = device.as_app(self.app, enter_all).transpose()?;
        if collected.results > 0 {
            if is_in_front == Some(false) {
                device.launch(self.app);
            }
            device.pass_command(ids::SCORES_ITEM);
        }
        Ok(collected)
    }
}

/// The code of the contest that has this leaderboard, if saved data holds it.
pub fn contest_code(board: Leaderboard, os: &Os) -> Option<Word> {
    let (store, app) = os.store();
    let code = Word::from_codes(&store.contest(app, board)?.code());
    (!code.codes().is_empty()).then_some(code)
}

/// Makes a leaderboard a contest's, which keeps the best of each name.
pub(crate) fn make_contest(board: Leaderboard, code: Word, os: &mut Os) -> Result<(), SaveError> {
    let code: Name = core::array::from_fn(|index| code.codes().get(index).copied().unwrap_or(0));
    os.change_saved_data(|store, app| store.make_contest(app, board, code))
}
