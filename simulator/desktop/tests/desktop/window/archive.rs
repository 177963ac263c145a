//! The commands of `make dist`, unpacked away from the checkout.

use std::{fs, path::Path, process::Command};

use tempfile::tempdir;

use super::{FIRST_ICON, Server, Window, harness::SCALE, looks::await_sharp_screen};
use crate::support::isolated;

#[track_caller]
fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Xvfb and the archive of `make dist`: `make test-rust` runs it"]
fn archives_commands_need_no_sdl_and_no_other_file() {
    let dist = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/dist");
    let archive = dist.read_dir().unwrap().next().unwrap().unwrap().path();
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let only_commands = ["--strip-components=1", "--wildcards", "*/palmetto", "*-rc"];
    let mut tar = isolated("tar", folder);
    output(tar.arg("-xf").arg(archive).args(only_commands));
    assert_eq!(folder.read_dir().unwrap().count(), 2);

    let [palmetto, compiler] = ["palmetto", "palmetto-rc"].map(|name| folder.join(name));
    for command in [&palmetto, &compiler] {
        let libraries = output(Command::new("ldd").arg(command));
        assert!(libraries.contains("libc."), "{libraries}");
        for name in ["SDL", "X11", "wayland", "pulse", "asound"] {
            assert!(!libraries.contains(name), "{libraries}");
        }
    }

    let source = r#"FORM 1 0 0 160 160 BEGIN BUTTON "Dig" 2 AT (9 9 AUTO AUTO) END"#;
    fs::write(folder.join("a.rcp"), source).unwrap();
    output(isolated(compiler, folder).args(["-ro", "-o", "a.prc", "a.rcp"]));
    assert!(fs::read(folder.join("a.prc")).unwrap().ends_with(b"Dig\0"));
    let pictures = output(isolated(&palmetto, folder).args(["preview", "a.rcp", "--png", "."]));
    assert!(pictures.contains("form-1.png"), "{pictures}");

    let server = Server::start();
    let mut command = isolated(&palmetto, folder);
    let window = Window::of(&server, command.env("SDL_AUDIODRIVER", "dummy"));
    window.click(FIRST_ICON);
    assert_eq!(window.dump()["app"], "button-madness");
    // This is the only test of an optimized build's window, so it also checks what that window shows.
    window.send("mousemove 0 0");
    await_sharp_screen(&window, SCALE);
    window.send("key ctrl+q");
    window.expect_exit(0);
}
