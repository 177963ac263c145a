//! `tFRM`: a window, a directory of its objects, and the objects.

use palmetto_tables::Frame;

use super::{Writer, flags, number};
use crate::model::{Control, Field, Form, List, Object, ObjectKind, Slider, Style, Table};

const USABLE: u16 = 0x8000;
const ENABLED: u16 = 0x4000;
const GRAPHICAL: u16 = 0x0040;
/// The size in bytes of a field's structure. A table's structure contains one too.
const FIELD_SIZE: usize = 40;

pub(super) fn write(out: &mut Writer, id: u16, form: &Form) {
    const FOCUSABLE_DIALOG: u16 = 0x1200;
    const MODAL: u16 = 0x2000;
    const DIALOG_FRAME: u16 = 0x0302;
    const SAVE_BEHIND: u16 = 0x0800;
    let frame = if form.modal {
        DIALOG_FRAME
    } else {
        form.framed.unwrap_or(true).into()
    };
    let attributes = flags([
        (USABLE, form.usable.unwrap_or(true)),
        (SAVE_BEHIND, form.saves_behind.unwrap_or(true)),
    ]);
    out.pad_to(8)
        .words([FOCUSABLE_DIALOG | flags([(MODAL, form.modal)])])
        .bounds(form.bounds);
    out.pad_to(30)
        .words([frame])
        .pad_to(40)
        .words([id, attributes]);
    out.pad_to(56)
        .words([&form.default_button, &form.help, &form.menu].map(number));
    out.words([form.objects.len() as u16]).pad_to(68);

    let start = out.len() + 6 * form.objects.len();
    let mut objects = Writer::default();
    for source in &form.objects {
        out.bytes(&[type_code(&source.kind), 0])
            .offset(start + objects.len());
        object(&mut objects, source);
        objects.align();
    }
    out.bytes(&objects.0);
}

fn type_code(kind: &ObjectKind) -> u8 {
    match kind {
        ObjectKind::Field(_) => 0,
        ObjectKind::Control(_) | ObjectKind::Slider(_) => 1,
        ObjectKind::List(_) => 2,
        ObjectKind::Table(_) => 3,
        ObjectKind::Bitmap(_) => 4,
        ObjectKind::Label => 8,
        ObjectKind::Title => 9,
        ObjectKind::PopupList { .. } => 10,
        ObjectKind::GraffitiIndicator => 11,
        ObjectKind::Gadget => 12,
        ObjectKind::ScrollBar(_) => 13,
    }
}

fn object(out: &mut Writer, object: &Object) {
    const EXTENDED: u16 = 0x4000;
    let (id, bounds) = (number(&object.id), object.bounds);
    let corner = [bounds.x, bounds.y];
    let usable = flags([(USABLE, object.usable)]);
    match &object.kind {
        ObjectKind::Title => out.zeros(12).text(&object.text),
        ObjectKind::Label => {
            out.words([id]).signed(corner).words([usable]);
            out.bytes(&[object.font, 0]).zeros(4).text(&object.text)
        }
        ObjectKind::PopupList { trigger, list } => out.words([trigger.number, list.number]),
        ObjectKind::Bitmap(bitmap) => out.words([usable]).signed(corner).words([number(bitmap)]),
        ObjectKind::GraffitiIndicator => out.signed(corner),
        // PilRC marks every gadget as extended, whatever the source says.
        ObjectKind::Gadget => out.words([id, usable | EXTENDED]).bounds(bounds).zeros(8),
        ObjectKind::ScrollBar(range) => {
            out.bounds(bounds).words([id, usable]);
            out.signed([range.value, range.min, range.max, range.page_size])
                .zeros(4)
        }
        ObjectKind::Control(source) => control(out.words([id]).bounds(bounds), object, source),
        ObjectKind::Slider(source) => slider(out.words([id]).bounds(bounds), object, source),
        ObjectKind::List(source) => list(out.words([id]).bounds(bounds), object, source),
        ObjectKind::Field(source) => field(out.words([id]).bounds(bounds), object, source),
        ObjectKind::Table(source) => table(out.words([id]).bounds(bounds), source),
    };
}

fn state(object: &Object) -> u16 {
    flags([(USABLE, object.usable), (ENABLED, object.enabled)])
}

fn control<'a>(out: &'a mut Writer, object: &Object, control: &Control) -> &'a mut Writer {
    const ON: u16 = 0x1000;
    const LEFT_ANCHOR: u16 = 0x0800;
    let (style, usual_frame) = match control.style {
        Style::Button => (0, Frame::Standard),
        Style::PushButton => (1, Frame::Standard),
        Style::Checkbox => (2, Frame::None),
        Style::PopupTrigger => (3, Frame::None),
        Style::SelectorTrigger => (4, Frame::Standard),
        Style::RepeatButton => (5, Frame::Standard),
    };
    let frame = match control.frame.unwrap_or(usual_frame) {
        Frame::None => 0,
        Frame::Bold => 0x0200,
        Frame::Rectangle => 0x0300,
        _ => 0x0100,
    };
    let attributes = flags([
        (ON, control.on),
        (LEFT_ANCHOR, !control.right_anchored),
        (GRAPHICAL, control.graphical),
    ]);
    if control.graphical {
        out.words([&control.bitmap, &control.selected_bitmap].map(number));
    } else {
        out.zeros(4);
    }
    out.words([state(object) | frame | attributes]);
    out.bytes(&[style, object.font, control.group, 0]);
    if control.graphical {
        out
    } else {
        out.text(&object.text)
    }
}

fn slider<'a>(out: &'a mut Writer, object: &Object, slider: &Slider) -> &'a mut Writer {
    const VERTICAL: u16 = 0x0020;
    let style = if slider.feedback { 7 } else { 6 };
    let range = &slider.range;
    out.words([&slider.thumb, &slider.background].map(number));
    out.words([state(object) | GRAPHICAL | flags([(VERTICAL, slider.vertical)])]);
    out.bytes(&[style, 0]);
    out.signed([range.min, range.max, range.page_size, range.value])
        .zeros(4)
}

fn list<'a>(out: &'a mut Writer, object: &Object, list: &List) -> &'a mut Writer {
    const SEARCH: u16 = 0x0400;
    let count = list.items.len();
    out.words([state(object) | flags([(SEARCH, list.search)])])
        .zeros(4);
    out.words([count as u16])
        .zeros(4)
        .bytes(&[object.font, 0])
        .zeros(8);
    out.zeros(4 * count).texts(&list.items)
}

fn field<'a>(out: &'a mut Writer, object: &Object, field: &Field) -> &'a mut Writer {
    const INSERTION_POINT_VISIBLE: u16 = 0x0200;
    let attributes = flags([
        (USABLE, object.usable),
        (0x2000, !field.read_only),
        (0x1000, !field.multiple_lines),
        (0x0400, field.dynamic_size),
        (0x0040, field.underlined),
        (0x0020, field.right_aligned),
        (0x0008, field.auto_shift),
        (0x0004, field.has_scroll_bar),
        (0x0002, field.numeric),
    ]);
    out.words([attributes | INSERTION_POINT_VISIBLE]).zeros(16);
    out.words([field.max_characters])
        .zeros(8)
        .bytes(&[object.font, 0])
}

fn table<'a>(out: &'a mut Writer, table: &Table) -> &'a mut Writer {
    const EDITABLE: u16 = 0x4000;
    const COLUMN_SPACING: u16 = 1;
    const ROW_HEIGHT: u16 = 11;
    const USABLE_AND_SELECTABLE: u16 = 0x0101;
    let (columns, rows) = (usize::from(table.columns), usize::from(table.rows));
    out.words([
        flags([(EDITABLE, !table.read_only)]),
        table.columns,
        table.rows,
    ]);
    out.zeros(18 + FIELD_SIZE);
    for column in 0..columns {
        let width = table.column_widths.get(column).copied().unwrap_or(0);
        out.words([width, 0, COLUMN_SPACING]).zeros(12);
    }
    for _ in 0..rows {
        out.words([0, ROW_HEIGHT, 0, 0, USABLE_AND_SELECTABLE, 0]);
    }
    out.zeros(8 * columns * rows)
}
