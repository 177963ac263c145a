//! `MBAR`: the bar, its pulldowns, all of their items, and then all of their text.

use super::Writer;
use crate::model::Pulldown;

const PULLDOWN_SIZE: usize = 34;
const ITEM_SIZE: usize = 8;

pub(super) fn write(out: &mut Writer, pulldowns: &[Pulldown]) {
    const NONE_OPEN: i16 = -1;
    out.pad_to(20)
        .signed([NONE_OPEN])
        .pad_to(26)
        .words([pulldowns.len() as u16])
        .pad_to(32);

    let count: usize = pulldowns.iter().map(|pulldown| pulldown.items.len()).sum();
    let items_start = out.len() + PULLDOWN_SIZE * pulldowns.len();
    let texts_start = items_start + ITEM_SIZE * count;
    let (mut items, mut texts) = (Writer::default(), Writer::default());
    for pulldown in pulldowns {
        out.zeros(4)
            .bounds(pulldown.bounds)
            .zeros(4)
            .bounds(pulldown.title_bounds);
        out.offset(texts_start + texts.len());
        out.words([pulldown.items.len() as u16])
            .offset(items_start + items.len());
        texts.text(&pulldown.title);
        for item in &pulldown.items {
            items
                .words([item.id.number])
                .bytes(&[item.shortcut.unwrap_or(0), 0]);
            items.offset(texts_start + texts.len());
            texts.text(&item.text);
        }
    }
    out.bytes(&items.0).bytes(&texts.0);
}
