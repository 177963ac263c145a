//! The silkscreen: the writing area and the icons that are printed under the screen.
//!
//! The silkscreen is part of the digitizer, so a host passes on the pen there as it does on the screen,
//! in the same coordinates. A stroke belongs to where it began until the pen lifts. The host shows the
//! print, and over it the [`Marks`] that [`Device::silkscreen`](crate::Device::silkscreen) gives. A host that
//! has no silkscreen has nothing to do.
//!
//! ```
//! use palmetto_os::{Device, Input, silkscreen::Icon};
//!
//! let mut device = Device::new(0);
//! let shown = device.silkscreen();
//! device.input(Input::PenDown(Icon::Menu.bounds().center()));
//! let marks = device.silkscreen();
//! assert_ne!(marks, shown, "the host should draw the silkscreen again");
//! assert_eq!(marks.pressed, Some(Icon::Menu));
//! ```

use embedded_graphics::{
    geometry::{Point, Size},
    primitives::Rectangle,
};

use crate::handwriting::Ink;
pub use crate::handwriting::Shift;

/// The whole silkscreen.
pub const AREA: Rectangle = rectangle(0, 160, 160, 60);
/// The part of the writing area in which a stroke is a letter.
pub const LETTERS: Rectangle = rectangle(27, 162, 64, 58);
/// The part of the writing area in which a stroke is a digit.
pub const DIGITS: Rectangle = rectangle(91, 162, 42, 58);

const fn rectangle(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

/// Something on the silkscreen that can be tapped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    /// Returns to the launcher.
    Home,
    /// Opens and closes the menu bar.
    Menu,
    /// Opens and closes the chart of strokes.
    Chart,
    /// Starts Prefs.
    Prefs,
    /// The "abc" in the corner of [`LETTERS`]. A tap opens the keyboard's letters, and a stroke is writing.
    Abc,
    /// The "123" in the corner of [`DIGITS`]. A tap opens the keyboard's digits, and a stroke is writing.
    OneTwoThree,
}

impl Icon {
    /// Every icon, in the order of its discriminant.
    pub const ALL: [Self; 6] = [
        Self::Home,
        Self::Menu,
        Self::Chart,
        Self::Prefs,
        Self::Abc,
        Self::OneTwoThree,
    ];

    /// Where a tap presses the icon.
    pub const fn bounds(self) -> Rectangle {
        match self {
            Self::Home => rectangle(0, 160, 26, 30),
            Self::Menu => rectangle(0, 190, 26, 30),
            Self::Chart => rectangle(134, 160, 26, 30),
            Self::Prefs => rectangle(134, 190, 26, 30),
            Self::Abc => rectangle(27, 205, 23, 15),
            Self::OneTwoThree => rectangle(112, 205, 21, 15),
        }
    }

    /// The icon's name in a dump: `home`, `menu`, `chart`, `prefs`, `abc` or `123`.
    pub const fn name(self) -> &'static str {
        ["home", "menu", "chart", "prefs", "abc", "123"][self as usize]
    }

    /// The icon at a point, if there is one.
    pub fn at(point: Point) -> Option<Self> {
        let mut icons = Self::ALL.into_iter();
        icons.find(|icon| icon.bounds().contains(point))
    }
}

/// What shows on the silkscreen over its print. The default is a silkscreen with no marks.
///
/// A host keeps the marks that it drew last, and draws again when the device's differ. Marks also change
/// with time, at a tick that [`Device::next_tick`](crate::Device::next_tick) announces.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Marks {
    pub(crate) ink: Ink,
    /// Whether the ink is that of a stroke that was refused. It stays for a second, and should look faint.
    pub is_refused: bool,
    /// The icon that lifting the pen would choose.
    pub pressed: Option<Icon>,
    /// The shift that the next stroke gets.
    pub shift: Shift,
    /// Whether the command stroke has been written, so that the next letter runs a menu item.
    pub awaits_command: bool,
}

impl Marks {
    /// Up to 48 points that the pen has passed through, to be joined by straight lines. They may lie
    /// outside the writing area.
    pub fn ink(&self) -> &[Point] {
        self.ink.points()
    }
}
