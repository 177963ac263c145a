//! The window's sound, through SDL's driver that writes its samples to a file.

use std::{fs, io::Read, process::Command};

use tempfile::tempdir;

use super::{FIRST_ICON, Server, Window, eventually};

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn tap_is_heard_at_the_pitch_and_length_that_the_dump_tells() {
    const PER_MILLISECOND: usize = 48;
    let folder = tempdir().unwrap();
    let server = Server::start();
    let window = Window::open_with(&server, folder.path(), "disk", &["--app", "button-madness"]);
    window.send("key Right Return");
    let dump = window.dump();
    assert_eq!(dump["state"]["phase"], "playing");
    let tones: Vec<(usize, usize)> = serde_json::from_value(dump["sound"].clone()).unwrap();
    let &[(hertz, millis)] = &tones[..] else {
        panic!("a tap makes one tone, not {tones:?}");
    };

    let samples = eventually("a tone and the silence after it", || {
        let bytes = fs::read(folder.path().join("sound.raw")).ok()?;
        let samples = bytes.as_chunks().0.iter().map(|&it| f32::from_ne_bytes(it));
        let samples: Vec<_> = samples.skip_while(|&sample| sample == 0.0).collect();
        let last = samples.iter().rposition(|&sample| sample != 0.0)?;
        (samples.len() > last + 1000).then(|| samples[..=last].to_vec())
    });
    assert!(samples.len().abs_diff(millis * PER_MILLISECOND) <= 2);
    let rises = samples
        .windows(2)
        .filter(|two| two[0] <= 0.0 && two[1] > 0.0);
    assert!(rises.count().abs_diff(hertz * millis / 1000) <= 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn mute_opens_no_audio_device() {
    let folder = tempdir().unwrap();
    let server = Server::start();
    let window = Window::open_with(&server, folder.path(), "disk", &["--mute"]);
    window.click(FIRST_ICON);
    assert_eq!(window.dump()["app"], "button-madness");
    assert!(!folder.path().join("sound.raw").exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool: `make test-rust` runs it"]
fn sound_returns_after_its_device_has_failed() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    // A pipe stands for the sound server, which stops when the pipe's reader goes.
    let path = folder.path().join("sound.raw");
    assert!(
        Command::new("mkfifo")
            .arg(&path)
            .status()
            .unwrap()
            .success()
    );
    let mut pipe = fs::File::options()
        .read(true)
        .write(true)
        .open(&path)
        .unwrap();
    let window = Window::open_with(&server, folder.path(), "disk", &[]);
    pipe.read_exact(&mut [0; 4]).unwrap();
    drop(pipe);
    fs::remove_file(&path).unwrap();

    eventually("a tone", || {
        window.click(super::HOME_ICON);
        window.send("sleep 0.5");
        let samples = fs::read(&path).ok()?;
        let mut samples = samples.as_chunks().0.iter();
        samples
            .find(|&&bytes| f32::from_ne_bytes(bytes) > 0.05)
            .map(drop)
    });
}
