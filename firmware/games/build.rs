//! Compiles each game's resources.

fn main() {
    palmetto_rc::build("../../resources/button-madness/button-madness.rcp");
    palmetto_rc::build("../../resources/egg-toss/egg-toss.rcp");
    palmetto_rc::build("../../resources/attractor/attractor.rcp");
}
