//! `palmetto play --gif`, read back as a viewer would show it.

use std::{fs, path::Path};

use tempfile::tempdir;

use crate::support::{pixels, play};

/// The palette index of the pen's mark. Those below it are the grays.
const PEN: u8 = 4;

/// A frame of a GIF, drawn over the frames before it.
pub(crate) struct Shown {
    /// In hundredths of a second.
    start: u32,
    pub(crate) end: u32,
    /// How many pixels the frame stores.
    stored: usize,
    /// The palette indices of the whole picture.
    pub(crate) canvas: Vec<u8>,
}

pub(crate) fn gif_frames(folder: &Path, script: &str, flags: &[&str]) -> Vec<Shown> {
    let outcome = play(folder, script, &[&["--gif", "run.gif"], flags].concat());
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    frames_of(&folder.join("run.gif"))
}

pub(crate) fn frames_of(path: &Path) -> Vec<Shown> {
    let mut decoder = gif::Decoder::new(fs::File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let side = usize::from(decoder.width());
    let mut canvas = vec![u8::MAX; side * usize::from(decoder.height())];
    let mut frames: Vec<Shown> = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.delay >= 2, "a browser would stretch this frame");
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, &pixel) in frame.buffer.iter().enumerate() {
            if Some(pixel) != frame.transparent {
                canvas[(top + index / width) * side + left + index % width] = pixel;
            }
        }
        let start = frames.last().map_or(0, |last| last.end);
        frames.push(Shown {
            start,
            end: start + u32::from(frame.delay),
            stored: frame.buffer.len(),
            canvas: canvas.clone(),
        });
    }
    frames
}

/// A screenshot as palette indices.
fn screenshot(path: &Path, scale: usize) -> Vec<u8> {
    let grays = pixels(&fs::read(path).unwrap());
    let side = 160 * scale;
    let gray = |index: usize| grays[index / side / scale * 160 + index % side / scale];
    (0..side * side).map(|index| gray(index) / 85).collect()
}

#[test]
fn game_is_shown_as_it_was_played_and_when() {
    let folder = tempdir().unwrap();
    let script = "tap \"Play\"\npress left\nwait 460\nscreenshot 50.png\n\
                  wait 500\nscreenshot 100.png\nwait 100";
    let frames = gif_frames(folder.path(), script, &["--app", "egg-toss"]);
    for time in [50, 100] {
        let frame = frames.iter().find(|frame| frame.end > time).unwrap();
        let expected = screenshot(&folder.path().join(format!("{time}.png")), 2);
        assert!(frame.canvas == expected, "at {time}");
    }
    assert!((110..=112).contains(&frames.last().unwrap().end));
    assert!(frames.len() > 5, "{} frames", frames.len());
    assert!(frames.windows(2).all(|two| two[0].canvas != two[1].canvas));
}

#[test]
fn pen_is_shown_while_down_and_long_enough_to_see_a_tap() {
    let script = "wait 100\npen down 80 140\nwait 300\npen move 90 140\nwait 200\npen up\n\
                  wait 200\ntap 70 140\nwait 490";
    let frames = gif_frames(tempdir().unwrap().path(), script, &["--scale", "1"]);
    let pen = |frame: &Shown| {
        [70, 80, 90]
            .into_iter()
            .find(|x| frame.canvas[140 * 160 + x] == PEN)
    };
    let story: Vec<_> = frames.iter().map(|it| (it.start, pen(it))).collect();
    let expected = [
        (0, None),
        (10, Some(80)),
        (40, Some(90)),
        (60, None),
        (80, Some(70)),
        (92, None),
    ];
    assert_eq!(story, expected);
    assert_eq!(frames[5].end, 131);
    assert_eq!(frames[1].stored, 9 * 9, "only the ring has changed");
}

#[test]
fn pen_may_leave_the_screen() {
    let script = "pen down 0 159\nwait 20\npen move -2147483648 2147483647\nwait 20";
    let frames = gif_frames(tempdir().unwrap().path(), script, &["--scale", "1"]);
    let marked: Vec<_> = frames.iter().map(|it| it.canvas.contains(&PEN)).collect();
    assert_eq!(marked, [true, false]);
}

#[test]
fn wait_may_be_longer_than_a_frame_can_last() {
    let frames = gif_frames(tempdir().unwrap().path(), "wait 655360", &[]);
    assert_eq!(frames.last().unwrap().end, 65_536);
}

#[test]
fn script_that_takes_no_time_gives_a_still_of_its_end() {
    let folder = tempdir().unwrap();
    let script = "key down menu\nscreenshot end.png";
    let frames = gif_frames(folder.path(), script, &["--scale", "3"]);
    assert_eq!(frames.len(), 1);
    assert!(frames[0].canvas == screenshot(&folder.path().join("end.png"), 3));
}

#[test]
fn failed_script_leaves_the_old_gif_and_no_litter() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("run.gif"), "GIF89a").unwrap();
    let outcome = play(folder.path(), "wait 50\nfly", &["--gif", "run.gif"]);
    assert!(outcome.stderr.contains("game.txt:2"), "{}", outcome.stderr);
    assert_eq!(outcome.status, Some(1));
    assert_eq!(fs::read(folder.path().join("run.gif")).unwrap(), b"GIF89a");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn bad_destination_is_refused_before_the_script_runs() {
    for file in ["missing/run.gif", ".", "game.txt"] {
        let outcome = play(tempdir().unwrap().path(), "dump", &["--gif", file]);
        assert_eq!((outcome.status, &*outcome.stdout), (Some(1), ""));
        let cause = format!("cannot write {file}: ");
        assert!(outcome.stderr.contains(&cause), "{}", outcome.stderr);
    }
}

/// The pixels of a frame of the handheld at scale 1, in a rectangle of the pen's coordinates.
fn on_handheld(frame: &Shown, [left, top, width, height]: [usize; 4]) -> Vec<u8> {
    let rows = frame.canvas.chunks(208).skip(32 + top).take(height);
    rows.flat_map(|row| row[24 + left..][..width].to_vec())
        .collect()
}

fn handheld_frames(folder: &Path, script: &str) -> Vec<Shown> {
    gif_frames(folder, script, &["--handheld", "--scale", "1"])
}

fn at(frames: &[Shown], time: u32) -> &Shown {
    frames.iter().find(|frame| frame.end > time).unwrap()
}

#[test]
fn handheld_shows_the_screen_in_its_exact_tints_and_a_button_while_it_is_pressed() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let script = "wait 1000\napp-button 1\nwait 1000\nscreenshot end.png\nwait 3600000";
    let frames = handheld_frames(folder, script);
    let button = |time| on_handheld(at(&frames, time), [24, 247, 20, 20]);
    assert!(button(90) != button(104) && button(90) == button(120));
    assert_eq!(frames.last().unwrap().end, 360_200);

    let decoder = gif::Decoder::new(fs::File::open(folder.join("run.gif")).unwrap()).unwrap();
    let palette = decoder.global_palette().unwrap();
    let greens = on_handheld(at(&frames, 200), [0, 0, 160, 160]).into_iter();
    let greens = greens.map(|index| palette[usize::from(index) * 3 + 1]);
    let grays = screenshot(&folder.join("end.png"), 1).into_iter();
    assert!(greens.eq(grays.map(|gray| [0x26, 0x66, 0xa8, 0xdf][usize::from(gray)])));
}

#[test]
fn stylus_comes_before_it_writes_and_leaves_nothing_behind() {
    let script = "wait 1000\npen down 80 170\nwait 200\npen move 40 170\nwait 200\n\
                  pen move 2147483647 -2147483648\nwait 40\npen up\nwait 9000";
    let frames = handheld_frames(tempdir().unwrap().path(), script);
    let has_changed =
        |time, area| on_handheld(at(&frames, time), area) != on_handheld(&frames[0], area);
    assert!((60..100).contains(&frames[1].start), "it is on its way");
    let (tip, stroke) = ([80, 170, 2, 2], [60, 170, 1, 1]);
    assert!(!has_changed(80, tip) && has_changed(100, tip));
    assert!(!has_changed(110, stroke) && has_changed(130, stroke));
    assert!(frames.last().unwrap().canvas == frames[0].canvas);
}
