//! The functions that tell the page what to show around the screen: the apps' names and icons, and the
//! silkscreen's marks. page/core.ts wraps them.

use embedded_graphics::{image::GetPixel, prelude::*, primitives::Rectangle};
use palmetto_os::{Device, Screen, tables::Bitmap};

use crate::{
    machine::Machine,
    mailbox::{Message, send, send_text},
};

/// Sends a picture's width, and then a byte for each pixel, from 0 for black to 3 for white.
fn send_picture(mailbox: &mut [u8], picture: &Bitmap) -> usize {
    let mut screen = Screen::new();
    screen.whole_canvas().bitmap(picture, Point::zero());
    let size = Size::new(picture.width.into(), picture.height.into());
    let area = Rectangle::new(Point::zero(), size).intersection(&screen.bounding_box());
    let mut message = Message::new(mailbox);
    message.add(&[area.size.width as u8]);
    for gray in area.points().filter_map(|point| screen.pixel(point)) {
        message.add(&[gray.luma()]);
    }
    message.length
}

/// Sends the name of the site's one app, a line feed, and whether it has contests as 0 or 1.
/// With several apps, it gives 0.
#[unsafe(no_mangle)]
extern "C" fn sole_app(machine: &mut Machine) -> usize {
    machine.sole_app.map_or(0, |app| {
        let mut message = Message::new(machine.mailbox);
        message.add(app.name().as_bytes());
        message.add(&[b'\n', machine.contests.is_some().into()]);
        message.length
    })
}

/// Sends the site's own name. Without one, it returns 0, and `palmetto-site` takes the first app's title.
#[unsafe(no_mangle)]
extern "C" fn site_name(machine: &mut Machine) -> usize {
    let name = machine.site_name.unwrap_or_default();
    send(machine.mailbox, name.as_bytes())
}

/// Sends the names that the site's saved data may have, without `.sav`, as lines: the site's own name in lower
/// case, or else the name of each installed app.
#[unsafe(no_mangle)]
extern "C" fn save_names(machine: &mut Machine) -> usize {
    let mut message = Message::new(machine.mailbox);
    let Some(name) = machine.site_name else {
        for name in machine.device.app_names().skip(Device::BUILT_IN_APPS) {
            message.line(format_args!("{name}"));
        }
        return message.length;
    };
    message.line(format_args!("{name}"));
    let length = message.length;
    machine.mailbox[..length].make_ascii_lowercase();
    length
}

/// Sends the one app's icon, as [`send_picture`] does. Without one, it returns 0.
/// `palmetto-site` calls this function to draw the site's icon.
#[unsafe(no_mangle)]
extern "C" fn icon(machine: &mut Machine) -> usize {
    let icon = machine.sole_app.and_then(|app| app.resources().icon);
    icon.map_or(0, |icon| send_picture(machine.mailbox, icon))
}

/// Sends the title of an application button's app as UTF-8. For a button with no app, it returns 0.
#[unsafe(no_mangle)]
extern "C" fn app_button_title(machine: &mut Machine, index: u8) -> usize {
    let button = machine.device.app_button(index);
    button.map_or(0, |it| send_text(machine.mailbox, &it.title))
}

/// Sends the icon of an application button's app, as [`send_picture`] does. With no app, it returns 0.
#[unsafe(no_mangle)]
extern "C" fn app_button_icon(machine: &mut Machine, index: u8) -> usize {
    let button = machine.device.app_button(index);
    button.map_or(0, |it| send_picture(machine.mailbox, it.icon))
}

/// Sends the silkscreen's [`Marks`](palmetto_os::silkscreen::Marks) as lines: the pressed icon's name or
/// nothing, the shift's name, `awaits_command`, `is_refused`, and then x and y for each point of the ink.
#[unsafe(no_mangle)]
extern "C" fn silkscreen(machine: &mut Machine) -> usize {
    let marks = machine.device.silkscreen();
    let pressed = marks.pressed.map_or("", |icon| icon.name());
    let mut message = Message::new(machine.mailbox);
    message.line(format_args!("{pressed}\n{}", marks.shift.name()));
    message.line(format_args!(
        "{}\n{}",
        marks.awaits_command, marks.is_refused
    ));
    for Point { x, y } in marks.ink() {
        message.line(format_args!("{x} {y}"));
    }
    message.length
}
