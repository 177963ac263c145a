//! The row of Prefs that sets the date and the time.

use super::ids;
use crate::{DateTime, Event, Manifest, Os};

impl Manifest<'_> {
    /// Says that the app needs the date or the time. Prefs then lets the user set them, for a host with
    /// no clock, and the app gets [`Event::DateChanged`].
    #[must_use]
    pub const fn with_clock(self) -> Self {
        Self {
            clock_prefs: Some(handle),
            ..self
        }
    }
}

fn handle(event: Event, os: &mut Os) {
    let now = os.now();
    let (hour, minute) = now.map_or((12, 0), |now| (now.hour(), now.minute()));
    let set = match (event, now) {
        (Event::Opened, _) => None,
        (Event::Selected(ids::DATE), _) => return os.ask_date(os.today()),
        (Event::Picked(date), _) => Some(DateTime::new(date, hour, minute)),
        (Event::Selected(ids::HOUR), Some(now)) => {
            Some(DateTime::new(now.date(), (hour + 1) % 24, minute))
        }
        (Event::Selected(ids::MINUTE), Some(now)) => {
            Some(DateTime::new(now.date(), hour, (minute + 1) % 60))
        }
        _ => return,
    };
    if let Some(now) = set {
        os.clock.set_by_user(now);
    }
    os.set_visible(ids::DATE, true);
    if let Some(now) = os.now() {
        os.set_text(ids::DATE, now.date());
        os.set_text(ids::HOUR, format_args!("{:02}", now.hour()));
        os.set_text(ids::MINUTE, format_args!("{:02}", now.minute()));
        for object in [ids::HOUR, ids::COLON, ids::MINUTE] {
            os.set_visible(object, true);
        }
    }
}
