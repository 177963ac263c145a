//! A call that cannot do its job logs why, by the names in the .rcp file.

use std::cell::RefCell;

use embedded_graphics::geometry::Point;
use palmetto_os::{
    App, Event, Manifest, Os, Screen, Setting, TextStyle, Word, fonts,
    tables::{
        AlertId, Bitmap, BitmapId, Bounds, Form, FormId, Kind, Object, ObjectId, Resources,
        StringId,
    },
};
use palmetto_tests::Handheld;

mod ids {
    include!(concat!(env!("OUT_DIR"), "/mistakes.rs"));
}
use ids::*;

static MANIFEST: Manifest = Manifest::new("oops", &RESOURCES);

type Call = fn(&mut Os);

/// An app that opens its first form, and makes a call when it is passed an argument.
struct Oops(Call, FormId);

impl App for Oops {
    fn handle(&mut self, event: Event, os: &mut Os) {
        match event {
            Event::Opened => os.open(self.1),
            Event::Argument(_) => self.0(os),
            _ => {}
        }
    }
}

fn open(manifest: &'static Manifest, call: Call) -> Handheld {
    let form = manifest.resources().forms[0].id;
    let mut handheld = Handheld::with_apps(0, move || vec![(manifest, Box::new(Oops(call, form)))]);
    handheld.run("launch oops");
    handheld
}

/// Makes a call in the app, and returns the device with the mistake that was logged, if any.
fn after_in(manifest: &'static Manifest, call: Call) -> (Handheld, String) {
    let mut handheld = open(manifest, call);
    handheld.take_mistakes();
    handheld.device().pass_argument(Word::default());
    let mistakes = handheld.run("wait 0").take_mistakes();
    (handheld, mistakes.concat())
}

#[track_caller]
fn assert_logs(call: Call, message: &str) {
    assert_eq!(after_in(&MANIFEST, call).1, format!("oops: {message}"));
}

#[test]
fn every_call_on_an_object_of_a_closed_form_names_the_object_and_the_form() {
    let calls: [(&str, Call); 26] = [
        ("set_text", |os| os.set_text(DETAIL, 1)),
        ("fill_text", |os| os.fill_text(DETAIL, &[])),
        ("text", |os| _ = os.text(DETAIL)),
        ("set_bitmap", |os| os.set_bitmap(DETAIL, BitmapId(1))),
        ("move_object", |os| {
            _ = os.move_object(DETAIL, Point::zero())
        }),
        ("set_selects_on_press", |os| {
            os.set_selects_on_press(DETAIL, true)
        }),
        ("set_visible", |os| os.set_visible(DETAIL, true)),
        ("set_enabled", |os| os.set_enabled(DETAIL, true)),
        ("set_focus", |os| os.set_focus(DETAIL)),
        ("invalidate_gadget", |os| os.invalidate_gadget(DETAIL)),
        ("is_checked", |os| _ = os.is_checked(DETAIL)),
        ("set_checked", |os| os.set_checked(DETAIL, true)),
        ("chosen_row", |os| _ = os.chosen_row(DETAIL)),
        ("choose_row", |os| os.choose_row(DETAIL, None)),
        ("chosen", |os| _ = os.chosen(DETAIL)),
        ("choose", |os| os.choose(DETAIL, None)),
        ("caret", |os| _ = os.caret(DETAIL)),
        ("set_caret", |os| os.set_caret(DETAIL, 0)),
        ("slider_value", |os| _ = os.slider_value(DETAIL)),
        ("set_slider_value", |os| os.set_slider_value(DETAIL, 0)),
        ("set_maximum", |os| os.set_maximum(DETAIL, 0)),
        ("set_rows", |os| os.set_rows(DETAIL, 0)),
        ("set_highlights_rows", |os| {
            os.set_highlights_rows(DETAIL, true)
        }),
        ("visible_rows", |os| _ = os.visible_rows(DETAIL)),
        ("cell_bounds", |os| _ = os.cell_bounds(DETAIL, 0, 0)),
        ("set_grid", |os| os.set_grid(DETAIL, true)),
    ];
    for (name, call) in calls {
        let expected = format!("oops: {name}(Detail): its form DialogForm is not open");
        assert_eq!(after_in(&MANIFEST, call).1, expected);
    }
}

#[test]
fn call_on_the_wrong_kind_of_object_names_both_kinds() {
    assert_logs(
        |os| os.set_rows(TOTAL, 3),
        "set_rows(Total): it is a LABEL, not a LIST or TABLE",
    );
    assert_logs(
        |os| os.set_caret(PAD, 3),
        "set_caret(Pad): it is a GADGET, not a FIELD",
    );
    assert_logs(
        |os| os.choose_row(DONE_BOX, None),
        "choose_row(DoneBox): it is a CHECKBOX, not a LIST, POPUPTRIGGER or TABLE",
    );
    assert_logs(
        |os| os.set_slider_value(DONE_BOX, 1),
        "set_slider_value(DoneBox): it is a CHECKBOX, not a SLIDER or SCROLLBAR",
    );
}

#[test]
fn call_on_the_wrong_kind_of_object_neither_reads_nor_changes_it() {
    after_in(&MANIFEST, |os| {
        os.set_slider_value(DONE_BOX, 1);
        os.set_checked(NUMBERS, true);
        assert!(!os.is_checked(DONE_BOX));
        assert_ne!(os.chosen_row(NUMBERS), Some(1));
        os.set_checked(DONE_BOX, true);
        assert_eq!((os.slider_value(DONE_BOX), os.caret(DONE_BOX)), (0, 0));
    });
}

#[test]
fn typed_values_are_read_back_with_no_mistake() {
    let (_, mistake) = after_in(&MANIFEST, |os| {
        assert_eq!(
            (os.is_checked(DONE_BOX), os.chosen_row(GRID)),
            (false, None)
        );
        assert!(!os.has_object(DETAIL));
        os.set_checked(DONE_BOX, true);
        os.choose_row(NUMBERS, Some(1));
        os.choose(GRID, Some((1, 1)));
        os.set_text(NOTE, "four");
        os.set_caret(NOTE, usize::MAX);
        assert!(os.is_checked(DONE_BOX));
        assert_eq!([NUMBERS, GRID].map(|it| os.chosen_row(it)), [Some(1); 2]);
        assert_eq!(os.caret(NOTE), 4);
        os.choose_row(NUMBERS, None);
        assert_eq!(os.chosen_row(NUMBERS), None);
    });
    assert_eq!(mistake, "");
}

#[test]
fn column_that_a_table_lacks_leaves_the_choice_as_it_was() {
    after_in(&MANIFEST, |os| {
        os.set_rows(GRID, 3);
        os.choose(GRID, Some((2, 1)));
        os.choose(GRID, Some((0, 2)));
        assert_eq!(os.chosen(GRID), Some((2, 1)));
    });
}

#[test]
fn argument_that_is_out_of_range_is_named() {
    assert_logs(
        |os| os.choose_row(NUMBERS, Some(2)),
        "choose_row(Numbers): it has no row 2",
    );
    assert_logs(
        |os| os.choose(GRID, Some((0, 2))),
        "choose(Grid): it has no column 2",
    );
    assert_logs(
        |os| os.set_rows(GRID, 20_000),
        "set_rows(Grid): it holds 16383 rows, not 20000",
    );
    assert_logs(
        |os| os.set_maximum(NOTE, 501),
        "set_maximum(Note): a field holds 500 characters",
    );
    assert_logs(
        |os| os.fill_text(TOTAL, &[&1]),
        "fill_text(Total): there is no value for ^2",
    );
    assert_logs(
        |os| os.alert(SURE_ALERT, &[]),
        "alert(SureAlert): there is no value for ^1",
    );
    assert_logs(
        |os| os.alert(SURE_ALERT, &[&"a\n".repeat(10)]),
        "alert(SureAlert): the message is too long to show whole",
    );
    assert_logs(
        |os| os.set_text(TOTAL, "x".repeat(501)),
        "set_text(Total): the text is cut to 500 characters; an object holds 500, and all open forms 3072",
    );
}

#[test]
fn id_from_other_resources_is_given_as_its_number() {
    let lacking = |call| format!("{call}(77): the app's resources do not have it");
    assert_logs(|os| os.open(FormId(77)), &lacking("open"));
    assert_logs(|os| os.alert(AlertId(77), &[]), &lacking("alert"));
    assert_logs(|os| os.help(StringId(77)), &lacking("help"));
    assert_logs(|os| os.about(StringId(77)), &lacking("about"));
    assert_logs(|os| os.set_text(ObjectId(77), 1), &lacking("set_text"));
    assert_logs(
        |os| _ = os.launch("opps"),
        "launch(\"opps\"): there is no such app",
    );
}

#[test]
fn call_that_needs_another_window_in_front_says_so() {
    assert_logs(
        |os| os.close(),
        "close: no dialog is open, and the main form never closes",
    );
    assert_logs(
        |os| {
            os.open(DIALOG_FORM);
            os.set_focus(NOTE);
        },
        "set_focus(Note): its form is not in front",
    );
}

/// The calls that open a window, each as a message names it.
const OPENERS: [(&str, Call); 6] = [
    ("open(DialogForm)", |os| os.open(DIALOG_FORM)),
    ("alert(SureAlert)", |os| os.alert(SURE_ALERT, &[&1])),
    ("help(Tips)", |os| os.help(TIPS)),
    ("about(Tips)", |os| os.about(TIPS)),
    ("ask", |os| os.ask_word(&"Name", Word::default())),
    ("ask_date", |os| os.ask_date(None)),
];

/// Makes a call as the app, in front or not, and returns its mistake.
fn mistake_of(handheld: &mut Handheld, call: Call) -> String {
    handheld.take_mistakes();
    handheld.device().as_app("oops", call);
    handheld.run("wait 0").take_mistakes().concat()
}

#[test]
fn sixth_window_does_not_open() {
    let (mut handheld, mistake) =
        after_in(&MANIFEST, |os| (0..4).for_each(|_| os.open(DIALOG_FORM)));
    assert_eq!(mistake, "");
    for (name, call) in OPENERS {
        let expected = format!("oops: {name}: 5 windows are open already");
        assert_eq!(mistake_of(&mut handheld, call), expected);
    }
}

#[test]
fn app_behind_another_has_no_forms() {
    let mut handheld = open(&MANIFEST, |_| {});
    handheld.run("press home");
    let others: [(&str, Call); 5] = [
        ("set_text(Total)", |os| os.set_text(TOTAL, 1)),
        ("close", |os| os.close()),
        ("capture_keys", |os| os.capture_keys(true)),
        ("set_in_play", |os| os.set_in_play(true)),
        ("request_autosave", |os| os.request_autosave()),
    ];
    for (name, call) in OPENERS.into_iter().chain(others) {
        let expected = format!("oops: {name}: the app is behind another, and has no forms");
        assert_eq!(mistake_of(&mut handheld, call), expected);
    }
}

/// An app whose one form is a dialog with a hundred pictures, numbered from 1.
fn crowded() -> &'static Manifest<'static> {
    static DOT: Bitmap = Bitmap::new(1, 1, &[3]);
    static BITMAPS: [(BitmapId, &Bitmap); 1] = [(BitmapId(1), &DOT)];
    let picture = |id| Object::new(ObjectId(id), Bounds::default(), Kind::Bitmap(BitmapId(1)));
    let objects = Vec::from_iter((1..=100).map(picture)).leak();
    let mut form = Form::new(FormId(1), Bounds::new(2, 2, 156, 156), objects);
    form.modal = true;
    let mut resources = Resources::new();
    (resources.forms, resources.bitmaps) = (vec![form].leak(), &BITMAPS);
    Box::leak(Manifest::new("oops", Box::leak(resources.into())).into())
}

#[test]
fn each_full_table_names_its_limit() {
    let calls: [(Call, &str); 4] = [
        (
            |os| os.open(FormId(1)),
            "open(1): the open windows would have over 192 objects",
        ),
        (
            |os| (1..=17).for_each(|id| os.set_bitmap(ObjectId(id), BitmapId(1))),
            "set_bitmap(17): 16 other objects have been given pictures",
        ),
        (
            |os| (1..=17).for_each(|id| _ = os.move_object(ObjectId(id), Point::new(5, 5))),
            "move_object(17): 16 other objects have been moved",
        ),
        (
            |os| os.set_bitmap(ObjectId(3), BitmapId(2)),
            "set_bitmap(3): there is no bitmap 2",
        ),
    ];
    for (call, message) in calls {
        assert_eq!(after_in(crowded(), call).1, format!("oops: {message}"));
    }
}

fn write_letter(os: &mut Os) {
    os.open(LETTER_FORM);
    for object in [HEADING, FOOTER, FIRST, SECOND, THIRD, FOURTH] {
        os.set_text(object, "x".repeat(500));
    }
}

#[test]
fn every_field_holds_what_its_form_declares() {
    let (mut handheld, mistake) = after_in(&MANIFEST, write_letter);
    assert_eq!(mistake, "");
    for field in ["First", "Second", "Third", "Fourth"] {
        handheld.run(&format!("expect {field} \"{}\"", "x".repeat(500)));
    }
    handheld.run("expect notice null");
}

#[test]
fn keyboard_and_alert_work_when_the_app_has_used_all_room_for_text() {
    let (mut handheld, mistake) = after_in(&MANIFEST, |os| {
        write_letter(os);
        os.set_text(POSTSCRIPT, "x".repeat(73));
    });
    assert!(
        mistake.contains("set_text(Postscript): the text is cut to 72 characters"),
        "{mistake}"
    );
    assert!(handheld.dump()["notice"].is_string());
    handheld.run("tap First\npress action");
    assert_eq!(handheld.dump()["keyboard"]["text"], "x".repeat(500));
    let message = "A long message. ".repeat(12);
    handheld.device().warn(&message);
    assert_eq!(handheld.dump()["alert"]["message"], message);
}

thread_local! {
    static LOG: RefCell<Vec<String>> = RefCell::default();
}

/// Keeps the warnings of each test's thread apart.
struct ThreadLogger;

impl log::Log for ThreadLogger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        LOG.with_borrow_mut(|log| log.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

#[test]
fn log_has_a_repeated_mistake_once_and_text_that_a_canvas_cuts() {
    log::set_logger(&ThreadLogger).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    after_in(&MANIFEST, |os| {
        os.set_setting(Setting::<u32>::new(4), &1);
        for _ in 0..100 {
            os.set_text(DETAIL, 1);
            os.close();
            os.setting(Setting::<u8>::new(4));
        }
    });
    let mut screen = Screen::new();
    let (mut canvas, style) = (screen.whole_canvas(), TextStyle::new(&fonts::STANDARD));
    canvas.text("x".repeat(200), Point::zero(), style);
    for _ in 0..100 {
        canvas.paragraph("x".repeat(201), canvas.clip(), &fonts::STANDARD);
    }
    assert_eq!(
        LOG.take(),
        [
            "oops: set_text(Detail): its form DialogForm is not open",
            "oops: close: no dialog is open, and the main form never closes",
            "oops: setting 4 cannot be read as u8; its bytes stay saved, and a new value goes beside them",
            "Canvas::paragraph draws only the first 200 characters",
        ]
    );
}
