//! What a contest relies on.

use super::*;

#[test]
fn one_hazard_seed_brings_the_same_pitfalls_and_speed_ups_whatever_the_player_does() {
    let story = |seed, is_busy: bool| {
        let (mut round, mut story) = (Round::new(Options::CLASSIC, seed, 77), Vec::new());
        round.place_seed_point_at_random(&mut |_| {});
        for tick in 0..30_000 {
            tick_forever(
                &mut round,
                if is_busy { &CORNERS } else { &[] },
                &mut |change| match change {
                    Change::Pitfall(it) if !it.is_open() => {
                        story.push((tick, it.outline(it.center, Turn::NONE)))
                    }
                    Change::Pitfall(_) | Change::SpedUp => story.push((tick, Polygon::new())),
                    _ => {}
                },
            );
            if let Some(pitfall) = round
                .hazards
                .pitfalls
                .first()
                .filter(|_| is_busy && tick % 700 == 0)
            {
                let from = pixel(pitfall.center, Turn::NONE);
                round.clean_beats = MOVE_TIME;
                drag(&mut round, from, (80, 80));
            }
        }
        story
    };
    let idle = story(1, false);
    assert!(idle.len() > 50);
    assert_eq!(idle, story(2, true));
}
