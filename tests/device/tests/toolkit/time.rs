use palmetto_os::{
    Event::{Leaving, Paused, Resumed},
    Ticks,
};

use crate::gallery::Rig;

#[test]
fn app_is_paused_behind_a_menu_and_without_the_focus_and_gets_no_time_then() {
    for (pause, told, resume) in [
        ("key down menu", &[Paused][..], "pen down 150 150"),
        ("focus off", &[Leaving, Paused], "focus on"),
    ] {
        let mut rig = Rig::new();
        assert_eq!(rig.all_events(&format!("wait 500; {pause}")), told);
        let before = rig.dump()["state"]["ticks"].as_u64().unwrap();
        assert_eq!(rig.all_events(&format!("wait 9000; {resume}")), [Resumed]);
        rig.run("wait 30; type \"x\"");
        assert_eq!(rig.dump()["state"]["ticks"], before + 3);
    }
}

#[test]
fn saving_in_play_waits_for_a_pause_or_for_four_seconds() {
    let mut rig = Rig::new();
    rig.run("type \"cs\"; wait 3900");
    assert_eq!(rig.handheld.saves(), 0);
    rig.run("press menu");
    assert_eq!(rig.handheld.saves(), 1);

    let mut rig = Rig::new();
    rig.run("type \"cs\"; wait 4000");
    assert_eq!(rig.handheld.saves(), 1);
}

#[test]
fn uptime_survives_five_hundred_days() {
    let mut rig = Rig::new();
    let (start, day) = (rig.handheld.device().uptime(), Ticks::from_seconds(86_400));
    (0..500).for_each(|_| rig.handheld.device().advance(day));
    assert_eq!(rig.handheld.device().uptime() - start, 500 * 8_640_000);
    assert_eq!(rig.run("tap \"Plain\"").len(), 1);
}
