//! What the shell does for a game that implements `Game`: its clock, and keeping it while its type changes.

use palmetto_os::{Canvas, Event, Key, Manifest, Os, Report, Setting, Ticks};
use palmetto_shell::{Game, Shell};
use palmetto_tests::Handheld;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

mod resources {
    include!(concat!(env!("OUT_DIR"), "/small-game.rs"));
}

static MANIFEST: Manifest = Manifest::new("small", &resources::RESOURCES);

/// Scores a point every 100 ms, and ten for Action. Up stops its time and starts it again, and Down ends it.
/// `Extra` stands for the part of a game's type that its maker changes.
#[derive(Default, Serialize, Deserialize)]
struct Small<Extra> {
    extra: Extra,
    score: u32,
    is_stopped: bool,
    is_over: bool,
}

trait Extra: Default + Serialize + DeserializeOwned + 'static {
    const IS_VALID: bool = true;
}

impl<E: Extra> Game for Small<E> {
    fn new(_: &mut Os) -> Self {
        Self::default()
    }

    fn handle(&mut self, event: Event, _: &mut Os) {
        self.score += 10 * u32::from(event == Event::KeyDown(Key::Action));
        self.is_stopped ^= event == Event::KeyDown(Key::Up);
        self.is_over |= event == Event::KeyDown(Key::Down);
    }

    fn step_time(&self) -> Option<Ticks> {
        (!self.is_stopped).then_some(Ticks::from_millis(100))
    }

    fn step(&mut self, _: &mut Os) {
        self.score += 1;
    }

    fn draw(&self, _: &mut Canvas) {}

    fn score(&self) -> u32 {
        self.score
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn is_valid(&self) -> bool {
        E::IS_VALID
    }

    fn describe(&self, report: &mut Report) {
        report.text("extra", serde_json::to_string(&self.extra).unwrap());
    }
}

/// Defines a version of the changing part, with a default value.
macro_rules! version {
    ($name:ident { $($(#[$attribute:meta])? $field:ident: $type:ty = $value:expr),+ } $($valid:item)?) => {
        #[derive(Serialize, Deserialize)]
        struct $name { $($(#[$attribute])? $field: $type),+ }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $value),+ }
            }
        }

        impl Extra for $name { $($valid)? }
    };
}

version!(First {
    lives: u16 = 300,
    cells: [u8; 2] = [4, 5]
});

/// Opens a build of the game with this saved data.
fn open<E: Extra>(saved: Option<&[u8]>) -> Handheld {
    let mut handheld =
        Handheld::with_apps(0, || vec![(&MANIFEST, Box::new(Shell::<Small<E>>::new()))]);
    if let Some(saved) = saved {
        handheld.device().merge(saved).unwrap();
    }
    handheld.run("launch small");
    handheld
}

/// Leaves a game of the first build unfinished with 3 points, and opens another build.
fn rebuilt<E: Extra>() -> Handheld {
    let mut first = open::<First>(None);
    first.run("tap \"Play\"\nwait 300\nfocus off");
    open::<E>(Some(first.device().saved_data()))
}

#[track_caller]
fn assert_resumes_with<E: Extra>(extra: &str) {
    let state = rebuilt::<E>().run("tap \"Resume\"").state();
    assert_eq!(
        (&state["score"], &state["extra"]),
        (&3.into(), &extra.into())
    );
}

#[track_caller]
fn assert_is_refused<E: Extra>() {
    let mut handheld = rebuilt::<E>();
    handheld.run(
        r#"tap "Resume"
        expect alert.title "Cannot Resume"
        tap "OK"
        tap "Play"
        expect alert.title "Unfinished Game"
        tap "Cancel"
        expect state.record 3"#,
    );
    let mut first = open::<First>(Some(handheld.device().saved_data()));
    first.run("tap \"Resume\"\nexpect state.score 3");

    handheld.run("tap \"Play\"\ntap \"Play\"\nwait 100\nexpect state.score 1");
}

#[test]
fn title_shows_what_the_rcp_file_gives_and_offers_a_kept_game() {
    open::<First>(None).assert_golden("small-game-title");
    rebuilt::<First>().assert_golden("small-game-resume");
}

#[test]
fn kept_game_goes_on_in_a_build_whose_type_it_still_fits() {
    version!(Reordered {
        cells: [u8; 2] = [0, 0],
        lives: u32 = 0
    });
    version!(Shorter {
        cells: [u8; 2] = [0, 0]
    });
    version!(Longer {
        #[serde(default)]
        level: u8 = 9,
        lives: u16 = 0
    });

    assert_resumes_with::<First>(r#"{"lives":300,"cells":[4,5]}"#);
    assert_resumes_with::<Reordered>(r#"{"cells":[4,5],"lives":300}"#);
    assert_resumes_with::<Shorter>(r#"{"cells":[4,5]}"#);
    assert_resumes_with::<Longer>(r#"{"level":0,"lives":300}"#);
}

#[test]
fn build_that_would_misread_a_kept_game_refuses_it_and_asks_before_replacing_it() {
    version!(Renamed {
        level: u16 = 0,
        cells: [u8; 2] = [0, 0]
    });
    version!(Narrower {
        lives: u8 = 0,
        cells: [u8; 2] = [0, 0]
    });
    version!(Retyped {
        lives: bool = false,
        cells: [u8; 2] = [0, 0]
    });
    version!(FewerCells {
        lives: u16 = 0,
        cells: [u8; 1] = [0]
    });
    version!(MoreCells {
        lives: u16 = 0,
        cells: [u8; 3] = [0; 3]
    });
    version!(Invalid { lives: u16 = 0 } const IS_VALID: bool = false;);

    assert_is_refused::<Renamed>();
    assert_is_refused::<Narrower>();
    assert_is_refused::<Retyped>();
    assert_is_refused::<FewerCells>();
    assert_is_refused::<MoreCells>();
    assert_is_refused::<Invalid>();
}

#[test]
fn game_that_is_too_large_to_keep_says_so_at_its_first_pause() {
    version!(Huge { cells: Vec<u8> = vec![0; 8000] });

    let mut handheld = open::<Huge>(None);
    handheld.run("tap \"Play\"\nwait 5000\nfocus off\nfocus on");
    assert_eq!(handheld.dump()["alert"]["title"], "Memory Full");
}

#[test]
fn game_that_has_outgrown_its_room_resumes_from_the_last_state_that_fitted() {
    #[derive(Serialize, Deserialize)]
    struct Cells(Vec<u8>);
    impl Default for Cells {
        fn default() -> Self {
            Self(vec![0; 8000])
        }
    }
    version!(Grown {
        #[serde(default)]
        added: Cells = Cells::default()
    });

    let mut handheld = rebuilt::<Grown>();
    handheld.run("tap \"Resume\"\nexpect alert.title \"Memory Full\"");
    handheld.run("tap \"OK\"\nwait 500\nexpect state.score 8\nfocus off");
    open::<Grown>(Some(handheld.device().saved_data())).run("tap \"Resume\"\nexpect state.score 3");
}

#[test]
fn steps_keep_their_pace_whatever_the_input_and_stop_while_paused() {
    let mut handheld = open::<First>(None);
    handheld.run("tap \"Play\"");
    // A press takes 20 ms.
    for _ in 0..10 {
        handheld.run("wait 10\npress left");
    }
    assert_eq!(handheld.state()["score"], 3);
    handheld.run("focus off\nwait 1000\nfocus on\npress up\nwait 70000");
    assert_eq!(handheld.state()["score"], 3);
    assert_eq!(handheld.device().next_tick(), None, "the device may sleep");
    assert_eq!(handheld.run("press up\nwait 200").state()["score"], 5);
}

#[test]
fn power_cut_loses_only_the_time_since_the_last_autosave() {
    let mut handheld = open::<First>(None);
    handheld.run("tap \"Play\"\nwait 9000").restart(1);
    let state = handheld.run("launch small\ntap \"Resume\"").state();
    assert_eq!(state["score"], 80);
}

#[test]
fn result_gets_a_name_a_place_and_the_launchers_status_until_it_is_cleared() {
    let mut handheld = open::<First>(None);
    handheld.run("tap \"Play\"\nwait 2000\npress action\npress down");
    handheld.run("press action\nwait 650");
    assert!(
        handheld.dump()["alert"].is_null(),
        "the last picture shows first"
    );
    handheld.run("wait 50");
    assert_eq!(handheld.dump()["alert"]["title"], "New Record");
    handheld
        .run("wait 600\ntap \"OK\"\ntype \"Ada\\n\"\npress home")
        .restart(1);
    assert_eq!(handheld.state()["statuses"]["small"], "Best 30");
    let row = handheld.run("launch small").state()["leaderboard"][0].take();
    assert_eq!(row["name"], "Ada");
    assert_eq!(row["texts"], serde_json::json!(["30", "0:02"]));
    handheld.run("tap \"Scores\"\ntap \"Clear\"\ntap \"Erase\"\npress home");
    assert_eq!(handheld.state()["statuses"]["small"], "");
}

#[test]
fn games_first_setting_and_the_last_name_leave_each_other_alone() {
    const LEVEL: Setting<u8> = Setting::new(0);
    let game = "tap \"Play\"\npress action\npress down\nwait 1400\ntap \"OK\"";
    let mut handheld = open::<First>(None);
    (handheld.device()).as_app("small", |os| os.set_setting(LEVEL, &b'Z'));
    assert_eq!(handheld.run(game).dump()["keyboard"]["text"], "");
    handheld.run("type \"Ada\\n\"\ntap \"Done\"");
    assert_eq!(handheld.device().setting("small", LEVEL), Some(b'Z'));
    assert_eq!(handheld.run(game).dump()["keyboard"]["text"], "Ada");
}
