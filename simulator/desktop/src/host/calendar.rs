//! Converts the computer's local time to the device's `DateTime`.

use chrono::{Datelike, Local, NaiveDateTime};
use palmetto_os::DateTime;

/// `None` if the date is outside the device's range of 1970 to 2105.
pub(crate) fn to_date_time(local: NaiveDateTime) -> Option<DateTime> {
    let converted = DateTime::from_seconds(local.and_utc().timestamp().try_into().ok()?);
    (i32::from(converted.date().year()) == local.year()).then_some(converted)
}

#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "a script sets its own clock")
)]
pub(crate) fn now() -> Option<DateTime> {
    to_date_time(Local::now().naive_local())
}
