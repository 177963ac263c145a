//! The objects of a form. Each is a keyword, its text, its id, its place, and then attributes.

use palmetto_tables::{Bounds, Frame};

use super::Parser;
use super::placement::too_large;
use crate::diagnostic::{Diagnostic, Severity};
use crate::model::layout::place_object;
use crate::model::{Codes, Control, Field, List, Object, ObjectKind, Range, Slider, Style, Table};
use crate::syntax::cursor::Parsed;
use crate::syntax::lexer::Token;

/// Gives an object's kind, with its attributes at their defaults.
type Start = fn(&mut Parser) -> Parsed<ObjectKind>;

const OBJECTS: [(&str, Start); 17] = [
    ("TITLE", |_| Ok(ObjectKind::Title)),
    ("LABEL", |_| Ok(ObjectKind::Label)),
    ("BUTTON", |_| Ok(control(Style::Button))),
    ("PUSHBUTTON", |_| Ok(control(Style::PushButton))),
    ("CHECKBOX", |_| Ok(control(Style::Checkbox))),
    ("POPUPTRIGGER", |_| Ok(control(Style::PopupTrigger))),
    ("SELECTORTRIGGER", |_| Ok(control(Style::SelectorTrigger))),
    ("REPEATBUTTON", |_| Ok(control(Style::RepeatButton))),
    ("LIST", list),
    ("POPUPLIST", popup_list),
    ("FORMBITMAP", |_| Ok(ObjectKind::Bitmap(None))),
    ("GADGET", |_| Ok(ObjectKind::Gadget)),
    ("FIELD", |_| Ok(ObjectKind::Field(Field::default()))),
    ("TABLE", |_| Ok(ObjectKind::Table(Table::default()))),
    ("SCROLLBAR", |_| Ok(ObjectKind::ScrollBar(Range::default()))),
    ("SLIDER", |_| Ok(ObjectKind::Slider(Slider::default()))),
    ("GRAFFITISTATEINDICATOR", |_| {
        Ok(ObjectKind::GraffitiIndicator)
    }),
];

const FRAMES: [(&str, Frame); 4] = [
    ("FRAME", Frame::Standard),
    ("NOFRAME", Frame::None),
    ("BOLDFRAME", Frame::Bold),
    ("RECTFRAME", Frame::Rectangle),
];
/// The bytes that one table cell takes in Palm's format. A column's header takes at most three
/// times as many, and a row's header twice as many.
const CELL_BYTES: usize = 8;
const READ_ONLY: [(&str, bool); 2] = [("EDITABLE", false), ("NONEDITABLE", true)];

pub(super) fn starts(token: &Token) -> bool {
    OBJECTS.iter().any(|row| token.is(row.0))
}

/// Reads one object of the form whose rectangle is `form`.
pub(super) fn object(parser: &mut Parser, form: Bounds) -> Parsed<Option<Object>> {
    // This only silences a warning of PilRC's.
    if parser.cursor.eat("NOGRAFFITISTATEINDICATOR") {
        return Ok(None);
    }
    let span = parser.cursor.peek().span;
    let Some(start) = parser.cursor.choose(&OBJECTS) else {
        return Err(parser.cursor.expected("an attribute, an object or `END`"));
    };
    let mut object = Object {
        span,
        kind: start(parser)?,
        id: None,
        bounds: Bounds::default(),
        text: Codes::new(),
        font: 0,
        usable: true,
        enabled: true,
    };
    if let ObjectKind::Title | ObjectKind::Label | ObjectKind::Control(_) = object.kind {
        object.text = parser.text()?;
    }
    let placement = match object.kind {
        ObjectKind::Title | ObjectKind::PopupList { .. } => return Ok(Some(object)),
        ObjectKind::Bitmap(_) | ObjectKind::GraffitiIndicator => parser.placement(false)?,
        _ => {
            object.id = Some(parser.id()?);
            parser.placement(!matches!(object.kind, ObjectKind::Label))?
        }
    };
    while common_attribute(parser, &mut object)? || own_attribute(parser, &mut object.kind)? {}
    if let ObjectKind::Table(table) = &object.kind {
        let rows = parser.count(table.rows.into(), "rows in a table")?;
        let columns = parser.count(table.columns.into(), "columns in a table")?;
        parser.spend(CELL_BYTES * (usize::from(rows) + 3) * (usize::from(columns) + 2))?;
    }
    let font = parser.fonts.or_standard(object.font);
    object.bounds = place_object(&object, placement, form, font).ok_or_else(|| too_large(span))?;
    parser.previous = object.bounds;
    Ok(Some(object))
}

fn control(style: Style) -> ObjectKind {
    ObjectKind::Control(Control {
        style,
        frame: None,
        group: 0,
        on: false,
        right_anchored: false,
        graphical: false,
        bitmap: None,
        selected_bitmap: None,
    })
}

fn list(parser: &mut Parser) -> Parsed<ObjectKind> {
    let items = parser.texts()?;
    Ok(ObjectKind::List(List {
        items,
        ..List::default()
    }))
}

fn popup_list(parser: &mut Parser) -> Parsed<ObjectKind> {
    Ok(ObjectKind::PopupList {
        trigger: parser.id()?,
        list: parser.id()?,
    })
}

/// Reads one attribute that any object may have. Like the other attribute readers, it returns
/// whether it found one.
fn common_attribute(parser: &mut Parser, object: &mut Object) -> Parsed<bool> {
    let cursor = &mut parser.cursor;
    if let Some(usable) = cursor.choose(&[("USABLE", true), ("NONUSABLE", false)]) {
        object.usable = usable;
    } else if let Some(enabled) = cursor.choose(&[("ENABLED", true), ("DISABLED", false)]) {
        object.enabled = enabled;
    } else if cursor.eat("FONT") {
        let start = cursor.peek().span;
        object.font = parser.number()?;
        if parser.fonts.get(object.font).is_none() {
            let message = format!("there is no font {}", object.font);
            let fault = Diagnostic::new(
                Severity::by_strictness(parser.options.strict),
                parser.cursor.since(start),
                message,
            );
            parser.report.add(
                fault.help("0 to 7 are built in; declare any other with `FONT` before the form"),
            );
        }
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn own_attribute(parser: &mut Parser, kind: &mut ObjectKind) -> Parsed<bool> {
    let cursor = &mut parser.cursor;
    match kind {
        ObjectKind::Control(control) => return control_attribute(parser, control),
        ObjectKind::Field(field) => return field_attribute(parser, field),
        ObjectKind::Table(table) => return table_attribute(parser, table),
        ObjectKind::ScrollBar(range) => return range_attribute(parser, range),
        ObjectKind::Slider(slider) => return slider_attribute(parser, slider),
        ObjectKind::List(list) => {
            if cursor.eat("VISIBLEITEMS") {
                list.visible_items = parser.number()?;
            } else if cursor.eat("SEARCH") {
                list.search = true;
            } else {
                return Ok(false);
            }
        }
        ObjectKind::Bitmap(bitmap) => {
            if !cursor.eat("BITMAP") {
                return Ok(false);
            }
            *bitmap = Some(parser.id()?);
        }
        ObjectKind::Gadget => return Ok(cursor.eat_any(&["EXTENDED", "NONEXTENDED"])),
        _ => return Ok(false),
    }
    Ok(true)
}

fn control_attribute(parser: &mut Parser, control: &mut Control) -> Parsed<bool> {
    let cursor = &mut parser.cursor;
    if let Some(frame) = cursor.choose(&FRAMES) {
        control.frame = Some(frame);
    } else if let Some(right) = cursor.choose(&[("LEFTANCHOR", false), ("RIGHTANCHOR", true)]) {
        control.right_anchored = right;
    } else if let Some(on) = cursor.choose(&[("CHECKED", true), ("ON", true), ("OFF", false)]) {
        control.on = on;
    } else if cursor.eat("GROUP") {
        control.group = parser.number()?;
    } else if cursor.eat("GRAPHICAL") {
        control.graphical = true;
    } else if cursor.eat("BITMAPID") {
        control.bitmap = parser.optional_reference()?;
    } else if cursor.eat("SELECTEDBITMAPID") {
        control.selected_bitmap = parser.optional_reference()?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn field_attribute(parser: &mut Parser, field: &mut Field) -> Parsed<bool> {
    let cursor = &mut parser.cursor;
    let lines = [
        ("SINGLELINE", false),
        ("MULTIPLELINES", true),
        ("MULTIPLELINE", true),
    ];
    if let Some(read_only) = cursor.choose(&READ_ONLY) {
        field.read_only = read_only;
    } else if let Some(multiple) = cursor.choose(&lines) {
        field.multiple_lines = multiple;
    } else if let Some(right) = cursor.choose(&[("LEFTALIGN", false), ("RIGHTALIGN", true)]) {
        field.right_aligned = right;
    } else if cursor.eat("UNDERLINED") {
        field.underlined = true;
    } else if cursor.eat("DYNAMICSIZE") {
        field.dynamic_size = true;
    } else if cursor.eat("AUTOSHIFT") {
        field.auto_shift = true;
    } else if cursor.eat("NUMERIC") {
        field.numeric = true;
    } else if cursor.eat("HASSCROLLBAR") {
        field.has_scroll_bar = true;
    } else if cursor.eat("MAXCHARS") {
        field.max_characters = parser.number()?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn table_attribute(parser: &mut Parser, table: &mut Table) -> Parsed<bool> {
    let cursor = &mut parser.cursor;
    if let Some(read_only) = cursor.choose(&READ_ONLY) {
        table.read_only = read_only;
    } else if cursor.eat("ROWS") {
        table.rows = parser.number()?;
    } else if cursor.eat("COLUMNS") {
        table.columns = parser.number()?;
    } else if cursor.eat("COLUMNWIDTHS") {
        while parser.at_number() {
            table.column_widths.push(parser.number()?);
        }
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn range_attribute(parser: &mut Parser, range: &mut Range) -> Parsed<bool> {
    let cursor = &mut parser.cursor;
    let setting = if cursor.eat("VALUE") {
        &mut range.value
    } else if cursor.eat_any(&["MIN", "MINVALUE"]) {
        &mut range.min
    } else if cursor.eat_any(&["MAX", "MAXVALUE"]) {
        &mut range.max
    } else if cursor.eat("PAGESIZE") {
        &mut range.page_size
    } else {
        return Ok(false);
    };
    *setting = parser.number()?;
    Ok(true)
}

fn slider_attribute(parser: &mut Parser, slider: &mut Slider) -> Parsed<bool> {
    let cursor = &mut parser.cursor;
    if cursor.eat("VERTICAL") {
        slider.vertical = true;
    } else if cursor.eat("FEEDBACK") {
        slider.feedback = true;
    } else if cursor.eat("THUMBID") {
        slider.thumb = parser.optional_reference()?;
    } else if cursor.eat("BACKGROUNDID") {
        slider.background = parser.optional_reference()?;
    } else {
        return range_attribute(parser, &mut slider.range);
    }
    Ok(true)
}
