//! A long game, which takes a careful player.

use super::*;

pub(super) fn places(list: &Value) -> Vec<Point> {
    let pairs: Vec<[i32; 2]> = serde_json::from_value(list.clone()).unwrap();
    pairs.into_iter().map(Point::from).collect()
}

/// What a triangle of attractors is worth: its area, less the share of its fractal that is in danger.
fn worth(triangle: &[Point], dangers: &[Vec<Point>]) -> i32 {
    let turn = |a: Point, b: Point, c: Point| (b - a).x * (c - a).y - (b - a).y * (c - a).x;
    let area = turn(triangle[0], triangle[1], triangle[2]).abs() / 2;
    let mut fractal = triangle.to_vec();
    for _ in 0..4 {
        let halves = |&to: &Point| fractal.iter().map(move |&from| (from + to) / 2);
        fractal = triangle.iter().flat_map(halves).collect();
    }
    let is_in_danger = |point: &&Point| {
        dangers.iter().any(|corners| {
            let mut sides = corners.iter().zip(corners.iter().cycle().skip(1));
            sides.all(|(&from, &to)| turn(from, to, **point) >= 0)
        })
    };
    let drain = if area < 6400 { 30_000 } else { 0 };
    area - drain - 2000 * fractal.iter().filter(is_in_danger).count() as i32
}

pub(super) fn middle(corners: &[Point]) -> Point {
    corners.iter().fold(Point::zero(), |sum, &at| sum + at) / corners.len() as i32
}

/// The corners of the oldest open pitfall that points can land in.
fn first_threat(state: &Value) -> Option<Vec<Point>> {
    let mut footings = state["pitfall_footings"].as_array().unwrap().iter();
    let index = footings.position(|it| it == "on-fractal")?;
    Some(places(&state["pitfalls"][index]))
}

/// Plays one second as a careful player, who keeps three attractors and drags them clear of pitfalls. An earned
/// move puts a pitfall into the middle hole.
pub(super) fn play_carefully(handheld: &mut Handheld) {
    let state = handheld.state();
    let triangle = places(&state["attractors"]);
    let lists = ["pitfalls", "warnings"].map(|name| state[name].as_array().unwrap());
    let dangers: Vec<_> = lists.into_iter().flatten().map(places).collect();
    let grid = (0..25).map(|cell| Point::new(4 + cell % 5 * 38, 40 + cell / 5 * 29));
    let stroke = if triangle.len() < 3 {
        let corners = [(80, 40), (156, 156), (4, 156)].map(Point::from);
        corners
            .into_iter()
            .find(|at| !triangle.contains(at))
            .map(|at| (at, at))
    } else if let Some(threat) = first_threat(&state).filter(|_| state["moves"] == 1) {
        Some((middle(&threat), middle(&triangle)))
    } else {
        let moves = (0..3).flat_map(|index| grid.clone().map(move |to| (index, to)));
        let rated = moves.map(|(index, to)| {
            let mut moved = triangle.clone();
            moved[index] = to;
            (worth(&moved, &dangers), triangle[index], to)
        });
        let (best, from, to) = rated.max_by_key(|it| it.0).unwrap();
        let renewal = places(&state["dim_attractors"]).first().map(|&at| (at, at));
        (best > worth(&triangle, &dangers) + 4000)
            .then_some((from, to))
            .or(renewal)
    };
    if let Some((from, to)) = stroke {
        let (down, up) = (
            format!("{} {}", from.x, from.y),
            format!("{} {}", to.x, to.y),
        );
        handheld.run(&format!("pen down {down} \n pen move {up} \n pen up"));
    }
    handheld.run("wait 1000");
}

#[test]
fn points_fade_through_the_grays_and_go() {
    let mut handheld = with_options(1, &[SEED_OPTION]);
    // No pitfall reaches this corner, and the careful player keeps away from it.
    handheld.run("tap \"Play\" \n tap 3 18");
    for (age, gray) in [(200, BLACK), (500, DARK), (900, LIGHT), (1000, WHITE)] {
        while handheld.state()["points"].as_u64() < Some(age) {
            assert_eq!(handheld.state()["phase"], "playing");
            play_carefully(&mut handheld);
        }
        assert_eq!(shade(&handheld, 3, 18), gray, "at the age of {age}");
    }
    assert_eq!(handheld.state()["points_shown"], 1000);
    handheld.assert_golden("attractor-late");
}
