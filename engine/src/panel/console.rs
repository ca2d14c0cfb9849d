//! The firmware's main loop.

use core::{
    fmt::{Arguments, Debug},
    time::Duration,
};

use super::{Audio, Driver, Layout, Presenter, Sensors, TestCard, statistics::Statistics};
use crate::{
    game::{Game, Pacer, Rooms},
    input::Latch,
    logic::Session,
    math::{Size, Time},
    save::{SaveError, SaveStore, Saver},
};

/// How often buttons are read and sound is topped up: between strips, and while waiting.
const POLL: Duration = Duration::from_millis(3);

/// The clock, the heap and the serial port of a chip.
pub trait Chip {
    /// The time since it started.
    fn now(&self) -> Duration;
    /// In bytes.
    fn free_heap(&self) -> usize;
    /// Prints a line.
    fn log(&self, line: Arguments);
}

/// Shows the [`TestCard`] for ever.
pub fn show_test_card(chip: &dyn Chip, driver: Driver, mut sensors: Sensors) -> ! {
    let mut card = TestCard::new(driver, &sensors).expect("a screen is not empty");
    loop {
        card.update(&mut sensors, chip.now(), &mut |line| chip.log(line));
    }
}

/// A board that plays games.
pub struct Console<'a> {
    presenter: Presenter,
    chores: Chores<'a>,
}

/// What must be seen to more often than once a frame.
struct Chores<'a> {
    chip: &'a dyn Chip,
    sensors: Sensors,
    audio: Audio,
    layout: Layout,
    latch: Latch,
    due: Duration,
}

impl Chores<'_> {
    fn do_now(&mut self) {
        let now = self.chip.now();
        self.latch.read(self.sensors.read(&self.layout, now));
        self.audio.play(now);
        self.due = now + POLL;
    }

    fn do_if_due(&mut self) {
        if self.chip.now() >= self.due {
            self.do_now();
        }
    }

    /// A game goes on without its saves.
    fn report(&self, result: Result<(), SaveError<impl Debug>>) {
        if let Err(error) = result {
            self.chip.log(format_args!("saving failed: {error:?}"));
        }
    }
}

impl<'a> Console<'a> {
    /// For games with that `view`.
    ///
    /// # Panics
    /// If the view is larger than the screen, for which Roomsmith exports no firmware.
    pub fn new(
        chip: &'a dyn Chip,
        driver: Driver,
        sensors: Sensors,
        audio: Audio,
        view: Size,
    ) -> Self {
        let presenter = Presenter::new(driver, view, sensors.zones()).expect("the view fits");
        let chores = Chores {
            chip,
            sensors,
            audio,
            layout: *presenter.layout(),
            latch: Latch::default(),
            due: Duration::ZERO,
        };
        Self { presenter, chores }
    }

    /// Plays a game until it exits, and prints how it runs once a second.
    ///
    /// `start` makes the game. It must call what it is given before the first room loads, which
    /// puts the saved values into the session.
    pub fn play<R: Rooms>(
        &mut self,
        start: impl FnOnce(&mut dyn FnMut(&mut Session)) -> Game<R>,
        saver: &mut Saver<impl SaveStore<Error: Debug>>,
    ) {
        let Self { presenter, chores } = self;
        let chip = chores.chip;
        let mut game = start(&mut |session| chores.report(saver.load(session)));
        let (rate, step) = (game.settings().rate, game.settings().step);
        let mut pacer = Pacer::new(rate, step);
        let mut statistics = Statistics::new(chip.now());
        while !game.exited() {
            let began = chip.now();
            let ticks = pacer.ticks_due(began);
            if ticks == 0 {
                chores.do_if_due();
                continue;
            }
            for _ in 0..ticks {
                chores.do_now();
                game.tick(chores.latch.take());
                chores.audio.follow(&game.session.sound);
                chores.report(saver.update(&game.session, Time::per_second(rate.into())));
            }
            presenter.show(&game.draw(), &mut || chores.do_if_due());
            if let Some(report) = statistics.count(began, chip.now()) {
                chip.log(format_args!(
                    "{report}, {} B of heap free",
                    chip.free_heap()
                ));
            }
        }
        presenter.flush();
        chores.report(saver.flush(&game.session));
    }
}
