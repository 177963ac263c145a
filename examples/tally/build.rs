fn main() {
    palmetto_rc::build("tally.rcp");

    // The linker script that puts the board's image in its flash.
    println!("cargo::rustc-link-arg-bin=tally-pico=--nmagic");
    println!("cargo::rustc-link-arg-bin=tally-pico=-Tlink.x");
}
