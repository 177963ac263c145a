//! The trait that a game implements.

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};
use palmetto_os::{Canvas, Event, Os, Report, Ticks};
use serde::{Serialize, de::DeserializeOwned};

/// The part of the screen that a [`Game`] draws, below the title bar: 20 by 18 tiles of 8 pixels.
pub const FIELD: Rectangle = Rectangle::new(Point::new(0, 16), Size::new(160, 144));

/// One game from its start to its end: its rules, its drawing and its score.
///
/// A [`Shell`](crate::Shell) makes an app of it, and adds the title, the menu, pausing, resuming after a
/// restart, names and a leaderboard. For forms of your own, several leaderboards or contests, see
/// [`custom`](crate::custom).
///
/// # Example
///
/// A mole moves on sooner and sooner, and the game ends when one gets away. Its .rcp file is:
///
/// ```text
/// #include <palmetto/game.rcp>
///
/// APPLICATIONICONNAME "Mole"
/// APPLICATION ID 1 "Mole"
/// VERSION "1.0"
/// STRING ID Description "Tap the mole in time."
/// STRING ID Instructions "Each mole shows for less time than the last."
/// ```
///
/// ```
/// use palmetto_os::embedded_graphics::{prelude::*, primitives::Rectangle};
/// use palmetto_os::{Canvas, Device, Event, Manifest, Os, Random, Ticks, Tone, gray};
/// use palmetto_shell::{FIELD, Game, Shell};
/// use serde::{Deserialize, Serialize};
/// # mod ids { include!(concat!(env!("OUT_DIR"), "/shell.rs")); }
/// # use ids::RESOURCES;
///
/// #[derive(Serialize, Deserialize)]
/// struct Mole {
///     hole: u32,
///     is_hit: bool,
///     hits: u32,
///     got_away: bool,
///     random: Random,
/// }
///
/// impl Mole {
///     fn area(&self) -> Rectangle {
///         let offset = Size::new(self.hole % 4 * 40, self.hole / 4 * 36);
///         Rectangle::new(FIELD.top_left + offset, Size::new(40, 36))
///     }
/// }
///
/// impl Game for Mole {
///     fn new(os: &mut Os) -> Self {
///         Self { hole: 0, is_hit: false, hits: 0, got_away: false, random: os.random() }
///     }
///
///     fn handle(&mut self, event: Event, os: &mut Os) {
///         if let Event::PenDown(_, pen) = event && self.area().contains(pen) && !self.is_hit {
///             self.is_hit = true;
///             self.hits += 1;
///             os.play(&[Tone::new(800 + 20 * self.hits.min(100) as u16, 40)]);
///         }
///     }
///
///     fn step_time(&self) -> Option<Ticks> {
///         Some(Ticks::from_millis(20_000 / (10 + self.hits)))
///     }
///
///     fn step(&mut self, _: &mut Os) {
///         self.got_away = !self.is_hit;
///         self.is_hit = false;
///         self.hole = self.random.rand_range(0..16);
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.fill(self.area(), if self.is_hit { gray::LIGHT } else { gray::BLACK });
///     }
///
///     fn score(&self) -> u32 {
///         self.hits
///     }
///
///     fn is_over(&self) -> bool {
///         self.got_away
///     }
/// }
///
/// // RESOURCES comes from the .rcp file. A host installs the game as it does any app.
/// static MANIFEST: Manifest = Manifest::new("mole", &RESOURCES);
/// let mut game = Shell::<Mole>::new();
/// let mut device = Device::new(7);
/// device.install(&MANIFEST, &mut game)?;
/// assert!(device.launch("mole"));
/// # Ok::<(), palmetto_os::InstallError>(())
/// ```
///
/// # Resuming
///
/// The shell saves the value at each pause and every few seconds, in up to
/// [`KeptWriter::CAPACITY`](crate::custom::KeptWriter::CAPACITY) bytes, and the title offers to resume it.
/// Fields and variants are saved with their names, so you may change the type freely. A saved game that no
/// longer fits the type cannot be resumed, and stays saved until the player agrees to replace it. A new field
/// with `#[serde(default)]` lets such a game go on.
///
/// Slots 25 to 31 of the app's saved data are the shell's.
pub trait Game: Serialize + DeserializeOwned {
    /// Sets up a new game. Take its random numbers from [`Os::random`].
    fn new(os: &mut Os) -> Self;

    /// Reacts to the player. The pen on the [`FIELD`] comes as [`Event::PenDown`], `PenMove` and `PenUp`,
    /// and the arrows and Action as [`Event::KeyDown`] and `KeyUp`. For a button that is held, ask
    /// [`Os::is_held`] in [`step`](Self::step).
    fn handle(&mut self, event: Event, os: &mut Os);

    /// Moves the game on by one step. The shell calls this each time that [`step_time`](Self::step_time)
    /// has passed, and never while the game is paused or over.
    fn step(&mut self, os: &mut Os);

    /// Draws the whole [`FIELD`] on a white ground, in screen coordinates. The shell has the field drawn again
    /// after each event and each step.
    fn draw(&self, canvas: &mut Canvas);

    /// The score so far, which shows above the field. More is better, and 0 never makes the leaderboard.
    fn score(&self) -> u32;

    /// Whether the game has ended. It then gets no more events or steps. Its last picture shows for 0.7 s, and
    /// the shell announces the score.
    fn is_over(&self) -> bool;

    /// The time from one [`step`](Self::step) to the next: 20 ms by default. It may change as the game goes
    /// on. With `None` the game's time stands still, and the device sleeps until there is input.
    fn step_time(&self) -> Option<Ticks> {
        Some(Ticks::from_millis(20))
    }

    /// Whether a saved game that has been read can be played on. If not, Resume refuses it. Check here what
    /// the types do not, such as an index into a table of levels that has since become shorter.
    fn is_valid(&self) -> bool {
        true
    }

    /// Tells scripts and tests about the game, as [`App::describe`](palmetto_os::App::describe) does. The
    /// shell adds `phase`, `score`, `record` and `leaderboard`.
    fn describe(&self, report: &mut Report) {
        let _ = report;
    }
}
