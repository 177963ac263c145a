//! What each scene looks and sounds like.

use palmetto_os::{
    Tone,
    tables::{Bitmap, BitmapId, FormId},
};

use super::{
    ids::{self, bitmaps},
    rules::{Scene, Target},
};

pub(super) const MISS_SOUND: &[Tone] = &[Tone::new(330, 35), Tone::new(247, 60)];

/// The notes that announce a new form. Each scene's sound ends with them.
const CHIME: [Tone; 3] = [Tone::rest(20), Tone::new(1568, 40), Tone::new(2093, 60)];

pub(super) struct Scenery {
    pub(super) form: FormId,
    /// Chooses the picture of a target that is out.
    pub(super) pose: fn(&Target) -> BitmapId,
    /// The picture of a target that is hidden, if anything shows of it.
    pub(super) trace: Option<&'static Bitmap<'static>>,
    /// What crosses the sky.
    pub(super) passer_by: &'static Bitmap<'static>,
    /// The two pictures that a target turns into when it is hit, one after the other.
    pub(super) remains: [&'static Bitmap<'static>; 2],
    pub(super) debris: Debris,
    /// The sound of a hit, and then the [`CHIME`].
    tones: [Tone; 7],
}

/// What flies from a target that is hit.
pub(super) struct Debris {
    pub(super) picture: &'static Bitmap<'static>,
    /// How far each piece would fly without gravity, in pixels to the right and down.
    pub(super) throws: &'static [(i8, i8)],
    /// How many pixels gravity adds to that.
    pub(super) fall: i8,
}

impl Scenery {
    pub(super) fn of(scene: Scene) -> &'static Self {
        &SCENERY[scene as usize]
    }

    pub(super) fn hit_sound(&'static self, brings_next_form: bool) -> &'static [Tone] {
        let left_out = if brings_next_form { 0 } else { CHIME.len() };
        &self.tones[..self.tones.len() - left_out]
    }
}

/// Four notes of `millis` each, and then the chime.
const fn tones([a, b, c, d]: [u16; 4], millis: u16) -> [Tone; 7] {
    let [x, y, z] = CHIME;
    [
        Tone::new(a, millis),
        Tone::new(b, millis),
        Tone::new(c, millis),
        Tone::new(d, millis),
        x,
        y,
        z,
    ]
}

/// Which of two pictures that take turns shows.
fn alternate(target: &Target, pictures: [BitmapId; 2]) -> BitmapId {
    pictures[usize::from(target.age / 8 % 2)]
}

/// In the order of [`Scene::ALL`].
static SCENERY: [Scenery; 5] = [
    Scenery {
        form: ids::GARDEN_FORM,
        pose: |mole| match mole.age.min(mole.frames_left() / 2) {
            0..3 => ids::MOLE_PEEK,
            3..6 => ids::MOLE_HALF,
            _ => ids::MOLE,
        },
        trace: None,
        passer_by: &bitmaps::BUTTERFLY,
        remains: [&bitmaps::MOLE_DAZED, &bitmaps::MOLE_DUCKED],
        debris: Debris {
            picture: &bitmaps::STAR,
            throws: &[(-20, -26), (0, -34), (20, -26)],
            fall: 12,
        },
        // A knock, and a squeak.
        tones: tones([523, 392, 0, 2637], 25),
    },
    Scenery {
        form: ids::FAIR_FORM,
        pose: |balloon| match balloon.age.min(balloon.frames_left()) {
            0..4 => ids::BALLOON_SMALL,
            4..8 => ids::BALLOON_HALF,
            _ => alternate(balloon, [ids::BALLOON, ids::BALLOON_SWAY]),
        },
        trace: None,
        passer_by: &bitmaps::BIRD,
        remains: [&bitmaps::POP, &bitmaps::POP_RAYS],
        debris: Debris {
            picture: &bitmaps::SHRED,
            throws: &[(-26, -20), (24, -24), (-14, 0), (18, -2)],
            fall: 28,
        },
        // A bang.
        tones: tones([3520, 1245, 2489, 622], 10),
    },
    Scenery {
        form: ids::POND_FORM,
        pose: |frog| match frog.frames_left() {
            _ if frog.is_under_way() => ids::FROG_LEAP,
            1..10 => ids::FROG_CROUCH,
            _ => ids::FROG,
        },
        trace: None,
        passer_by: &bitmaps::DRAGONFLY,
        remains: [&bitmaps::SPLASH, &bitmaps::RIPPLE],
        debris: Debris {
            picture: &bitmaps::DROP,
            throws: &[(-26, -56), (-10, -76), (12, -70), (26, -50)],
            fall: 68,
        },
        // A plop.
        tones: tones([587, 494, 784, 1319], 25),
    },
    Scenery {
        form: ids::MOON_FORM,
        pose: |saucer| alternate(saucer, [ids::SAUCER, ids::SAUCER_BLINK]),
        trace: None,
        passer_by: &bitmaps::COMET,
        remains: [&bitmaps::BLAST, &bitmaps::SMOKE],
        debris: Debris {
            picture: &bitmaps::PARACHUTE,
            throws: &[(14, -64)],
            fall: 48,
        },
        // A ray gun.
        tones: tones([3136, 2349, 1568, 1047], 25),
    },
    Scenery {
        form: ids::GRAVEYARD_FORM,
        pose: |ghost| match ghost.age.saturating_mul(3).min(ghost.frames_left()) {
            0..12 => ids::GHOST_PALE,
            _ => alternate(ghost, [ids::GHOST, ids::GHOST_SWAY]),
        },
        trace: Some(&bitmaps::GHOST_FAINT),
        passer_by: &bitmaps::BAT,
        remains: [&bitmaps::SHEET, &bitmaps::SHEET_FALLEN],
        debris: Debris {
            picture: &bitmaps::BAT,
            throws: &[(-22, -8), (22, -14)],
            fall: -18,
        },
        // A wail.
        tones: tones([988, 1109, 932, 740], 45),
    },
];

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use palmetto_os::tables::Kind;

    use super::{super::rules::TARGET_SIZE, *};

    #[test]
    fn five_forms_have_two_to_four_buttons_and_their_own_layout_pictures_and_sound() {
        let mut seen = Vec::new();
        for scene in Scene::ALL {
            let scenery = Scenery::of(scene);
            let objects = ids::RESOURCES.form(scenery.form).unwrap().objects;
            let buttons = objects.iter().filter_map(|object| match object.kind {
                Kind::Control(control) => {
                    Some((object.id.0, object.bounds, control.bitmap.unwrap()))
                }
                _ => None,
            });
            let (numbers, layout, pictures): (Vec<_>, Vec<_>, Vec<_>) = buttons.collect();
            assert!((2..=4).contains(&scene.targets()));
            assert!(
                numbers
                    .into_iter()
                    .eq((ids::FIRST_TARGET.0..).take(scene.targets()))
            );
            for bounds in &layout {
                assert_eq!(
                    (bounds.width as u32, bounds.height as u32),
                    TARGET_SIZE.into()
                );
            }
            let own = (
                layout,
                pictures[0],
                scenery.remains,
                scenery.hit_sound(false),
            );
            assert_ne!(own.3, MISS_SOUND);
            for (layout, picture, remains, sound) in &seen {
                assert!(
                    own.0 != *layout && own.1 != *picture && own.2 != *remains && own.3 != *sound
                );
            }
            seen.push(own);
        }
    }
}
