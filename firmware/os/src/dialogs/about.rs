//! The About dialog: an app's icon, name and version.

use palmetto_tables::{ObjectId, Resources, StringId};

use super::{Context, Dialogs, Notice, SYSTEM_EXTRAS, window_of};
use crate::{Template, system, text};

/// Opens the dialog for the app that has these resources.
pub(crate) fn open<'a>(
    app: &'a Resources<'a>,
    description: StringId,
    dialogs: &mut Dialogs<'a>,
    context: &mut Context<'_, 'a>,
) {
    let window = window_of(system::ABOUT_FORM, &system::RESOURCES, &SYSTEM_EXTRAS);
    dialogs.open(window, context, |context| {
        let version = text::encode::<32>(&Template::new(
            system::strings::VERSION_TEXT,
            &[&app.version],
        ));
        context.set_text(system::ABOUT_NAME, app.name.0);
        context.set_text(system::ABOUT_VERSION, &version);
        context.set_text(
            system::ABOUT_TEXT,
            app.string(description).unwrap_or_default().0,
        );
        if let Some(icon) = app.icon {
            let picture = context.slot(ObjectId(system::APP_BITMAP.0));
            context.ui.set_picture(picture, icon);
        }
        Notice
    });
}
