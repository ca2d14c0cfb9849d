use std::collections::BTreeMap;

use roomsmith_engine::prelude::{Controls, Game, Rooms};
use serde::Deserialize;

/// A line that a replay prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Observed {
    pub tick: u32,
    pub room: String,
    pub hash: String,
    pub player: Option<[i32; 2]>,
    pub variables: BTreeMap<String, String>,
}

impl Observed {
    pub fn of(game: &mut Game<impl Rooms>) -> Self {
        let hash = game.draw().hash();
        serde_json::from_str(&game.report(hash, &[]).to_string()).expect("a report is such a line")
    }
}

/// A run of a game that can be looked at.
pub trait Observer {
    /// After that many ticks, or at its end if it ends sooner. No call asks for an earlier tick
    /// than the last.
    fn at(&mut self, tick: u32) -> Observed;
}

/// A game, with the controls of the ticks that it has yet to run.
impl<R: Rooms, C: Iterator<Item = Controls>> Observer for (&mut Game<R>, C) {
    fn at(&mut self, tick: u32) -> Observed {
        let (game, controls) = self;
        let ticks = tick.saturating_sub(game.ticks());
        controls
            .take(ticks as usize)
            .for_each(|controls| game.tick(controls));
        Observed::of(game)
    }
}

/// What an exported game printed, a line for each tick.
pub struct Printed(Vec<Observed>);

impl Printed {
    /// Other lines, which the user's hooks may have printed, are passed over.
    pub fn parse(text: &str) -> Self {
        Self(
            text.lines()
                .filter_map(|line| serde_json::from_str(line).ok())
                .collect(),
        )
    }
}

impl Observer for Printed {
    fn at(&mut self, tick: u32) -> Observed {
        let index = (tick as usize).min(self.0.len()).saturating_sub(1);
        self.0.get(index).cloned().unwrap_or_default()
    }
}
