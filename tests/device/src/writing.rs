//! Writing on the keyboard's pads.

use crate::Handheld;

impl Handheld {
    /// Writes one stroke on the pad named `letters` or `digits`. `points` is a list such as `4,36
    /// 17,0`, with each coordinate from 0 to 36.
    ///
    /// # Panics
    ///
    /// If the Write page does not show, or a point is no pair of numbers.
    #[track_caller]
    pub fn write(&mut self, pad: &str, points: &str) -> &mut Self {
        let pad: [i32; 4] =
            serde_json::from_value(self.dump()["keyboard"][pad].take()).expect("the pad shows");
        let (left, top) = (pad[0] + (pad[2] - 36) / 2, pad[1] + (pad[3] - 36) / 2);
        for (index, point) in points.split_whitespace().enumerate() {
            let (x, y) = point.split_once(',').expect("a point is `x,y`");
            let [x, y] =
                [x, y].map(|number| number.parse::<i32>().expect("a point is two numbers"));
            let verb = if index == 0 { "down" } else { "move" };
            self.run(&format!("pen {verb} {} {}", left + x, top + y));
        }
        self.run("pen up")
    }
}
