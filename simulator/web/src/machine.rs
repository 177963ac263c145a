//! All the state of the module: the device, and what the page needs around it.

use palmetto_host::{Pacer, Saver};
use palmetto_os::{App, Device, Manifest, SHARED_SAVE_ROOM, Screen};
use palmetto_shell::contest::Contests;
use static_cell::{ConstStaticCell, StaticCell};

const SIDE: usize = Screen::SIDE as usize;
/// Any save fits.
pub(crate) const MAILBOX_SIZE: usize = SHARED_SAVE_ROOM;

/// The device, its screen, and the memory that it shares with the page.
pub struct Machine {
    pub(crate) device: Device<'static>,
    pub(crate) screen: Screen,
    /// `None` until the page first gives the time. A test that counts its own ticks never does.
    pub(crate) pacer: Option<Pacer>,
    pub(crate) saver: Saver,
    /// The app's manifest, if exactly one app is installed. The site then takes that app's icon.
    pub(crate) sole_app: Option<&'static Manifest<'static>>,
    pub(crate) site_name: Option<&'static str>,
    pub(crate) contests: Option<&'static Contests>,
    /// The screen with a byte for each pixel, which the page reads in place.
    pub(crate) lumas: &'static mut [[u8; SIDE]; SIDE],
    /// The buffer through which bytes and text pass between the page and the module.
    pub(crate) mailbox: &'static mut [u8; MAILBOX_SIZE],
    /// While the mailbox holds an entrant's file: room to open that file in, and room for the answer.
    pub(crate) scratch: &'static mut [[u8; MAILBOX_SIZE]; 2],
}

impl Machine {
    /// Lets the page send and collect the results of a game's contests.
    pub fn with_contests(&mut self, contests: &'static Contests) -> &mut Self {
        self.contests = Some(contests);
        self
    }

    /// Gives the site a title of its own, which also names its saved data.
    pub fn with_site_name(&mut self, name: &'static str) -> &mut Self {
        self.site_name = Some(name);
        self
    }

    /// Starts the device with these apps. A second call panics.
    pub fn start(
        seed: u64,
        apps: impl IntoIterator<Item = (&'static Manifest<'static>, &'static mut dyn App)>,
    ) -> &'static mut Self {
        static MACHINE: StaticCell<Machine> = StaticCell::new();
        static LUMAS: ConstStaticCell<[[u8; SIDE]; SIDE]> = ConstStaticCell::new([[0; SIDE]; SIDE]);
        static MAILBOX: ConstStaticCell<[u8; MAILBOX_SIZE]> =
            ConstStaticCell::new([0; MAILBOX_SIZE]);
        static SCRATCH: ConstStaticCell<[[u8; MAILBOX_SIZE]; 2]> =
            ConstStaticCell::new([[0; MAILBOX_SIZE]; 2]);
        static ROOM: ConstStaticCell<[u8; SHARED_SAVE_ROOM]> =
            ConstStaticCell::new([0; SHARED_SAVE_ROOM]);

        #[cfg(feature = "logging")]
        crate::console::start();
        let (mut device, mut sole_app) = (Device::with_room(seed, ROOM.take()), None);
        let apps = apps
            .into_iter()
            .enumerate()
            .map(|(index, (manifest, app))| {
                sole_app = (index == 0).then_some(manifest);
                (manifest, app)
            });
        if let Err(error) = palmetto_host::install(&mut device, apps) {
            panic!("{error}");
        }
        MACHINE.init(Self {
            device,
            screen: Screen::new(),
            pacer: None,
            saver: Saver::default(),
            sole_app,
            site_name: None,
            contests: None,
            lumas: LUMAS.take(),
            mailbox: MAILBOX.take(),
            scratch: SCRATCH.take(),
        })
    }
}
