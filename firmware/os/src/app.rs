//! The trait that an app implements.

use embedded_graphics::geometry::Point;
use palmetto_tables::ObjectId;

use crate::{Canvas, Cell, Event, Os, Report, Ticks, Word};

/// An app: a plain value that reacts to [`Event`]s. Only [`handle`](Self::handle) is required.
///
/// The program owns the app, and lends it to the [`Device`](crate::Device) together with its
/// [`Manifest`](crate::Manifest). The app keeps its state while another app is in front, but not its
/// forms: it opens them again on each [`Event::Opened`].
///
/// ```
/// use palmetto_os::{App, Event, Os};
/// # use palmetto_os::tables::{FormId, ObjectId};
/// # const MAIN_FORM: FormId = FormId(1);
/// # const COUNT_BUTTON: ObjectId = ObjectId(2);
/// # const COUNT_LABEL: ObjectId = ObjectId(3);
///
/// // The constants come from the app's .rcp file, by way of `palmetto_rc::build`.
/// struct Counter {
///     count: u32,
/// }
///
/// impl App for Counter {
///     fn handle(&mut self, event: Event, os: &mut Os) {
///         match event {
///             Event::Opened => os.open(MAIN_FORM),
///             Event::Selected(COUNT_BUTTON) => self.count += 1,
///             _ => return,
///         }
///         os.set_text(COUNT_LABEL, self.count);
///     }
/// }
/// ```
pub trait App {
    /// Reacts to something that happened.
    fn handle(&mut self, event: Event, os: &mut Os);

    /// How long after the last [`advance`](Self::advance) the app next has something to do.
    /// With `None`, the host may sleep until there is input.
    fn next_tick(&self) -> Option<Ticks> {
        None
    }

    /// Tells the app that time has passed. The os calls this when [`next_tick`](Self::next_tick) comes due
    /// and before each event, so `elapsed` is never more than the app asked for. Paused time is left out,
    /// unless the app is [running in the background](crate::Manifest::running_in_background).
    fn advance(&mut self, elapsed: Ticks, os: &mut Os) {
        let _ = (elapsed, os);
    }

    /// Draws a `GADGET`, or the cells of a `TABLE`, on a white ground, in screen coordinates.
    ///
    /// The canvas clips to the part that needs drawing. The picture must depend on the app's state alone,
    /// and the app calls [`Os::invalidate`] for whatever a change of state affects.
    fn draw(&self, gadget: ObjectId, canvas: &mut Canvas, os: &Os) {
        let _ = (gadget, canvas, os);
    }

    /// Fills in a cell of a list or a table that has been given [`set_rows`](Os::set_rows). A list has
    /// only column 0. The cell must depend on the app's state alone.
    fn cell(&self, object: ObjectId, row: usize, column: usize, cell: &mut Cell, os: &Os) {
        let _ = (object, row, column, cell, os);
    }

    /// Corrects the aim of a finger that has landed on a gadget at `point`. An app that draws a small
    /// target of its own returns a point on that target for a near miss.
    fn aim(&self, point: Point) -> Point {
        point
    }

    /// A short line for the launcher to show under the app's name, such as `3 to do`. About ten characters fit.
    ///
    /// The launcher asks as it opens, and when another window or an import has changed the saved data. The
    /// app may not have been opened since the device started.
    fn status(&self, os: &Os) -> Word {
        let _ = os;
        Word::default()
    }

    /// Tells scripts and tests about the app's state, which they see as `state` in a dump.
    fn describe(&self, report: &mut Report, os: &Os) {
        let _ = (report, os);
    }

    /// Tells the `scores` command about the app's best results, whether or not the app is in front.
    ///
    /// The command looks for a list `records` of `name`, `value` and `text`, and a list `leaderboards` of
    /// `name`, `columns` and `standings`. Each standing has `name`, `values` and `texts`.
    fn describe_records(&self, report: &mut Report, os: &Os) {
        let _ = (report, os);
    }
}
