//! Text on its way to and from the host's own clipboard.

use palmetto_tables::Text;

use super::Device;
use crate::{Edit, Input};

impl Device<'_> {
    /// What has been cut or copied since the last call, for the host's own clipboard.
    pub fn take_copied(&mut self) -> Option<Text<'_>> {
        let clipboard = &mut self.os.ui.editing.clipboard;
        core::mem::take(&mut clipboard.has_copied).then_some(Text(&clipboard.codes))
    }

    /// Whether the user has chosen Edit > Paste since the last call. Only a host that has sent
    /// [`Input::HostClipboard`] is asked. It answers with [`paste`](Self::paste), at once or later.
    pub fn take_paste_request(&mut self) -> bool {
        core::mem::take(&mut self.os.ui.editing.clipboard.is_wanted)
    }

    /// Puts text from the host's clipboard in place of the selection, as one change that Undo takes back.
    /// The user is told of anything that is left out. Accents must be composed, as in Unicode's form NFC.
    ///
    /// An empty `text` pastes the device's own clipboard, so pass that when the host's cannot be read.
    pub fn paste(&mut self, text: &str) {
        if !text.is_empty() {
            self.os.ui.editing.clipboard.fill(text);
        }
        self.input(Input::Edit(Edit::Paste));
    }
}
