//! Recorded play: an input file whose comments say what it should lead to.
//!
//! ```text
//! # start: Level 1
//! 30 right a  # at: 120,208 in Level 1
//! # expect room: Level 2
//! # expect variable: coins = 3
//! # expect picture: 1a2b3c4d
//! ```

mod files;
mod observed;
mod renames;

use std::fmt;

pub use files::{FOLDER, list, read, write};
pub use observed::{Observed, Observer, Printed};
pub use renames::follow_renames;
use roomsmith_engine::game::{Script, ScriptLine};

/// The most ticks from one mark of the player's place to the next.
const MARK_EVERY: u32 = 30;

/// Something that holds at a point of a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expectation {
    Room(String),
    /// Its name, and its value as a label would show it.
    Variable(String, String),
    Picture(String),
}

impl Expectation {
    fn of(line: &ScriptLine) -> Option<Self> {
        let variable = || {
            let text = line.directive("expect variable")?;
            let (name, value) = text.split_once('=').unwrap_or((text, ""));
            Some(Self::Variable(name.trim().into(), value.trim().into()))
        };
        (line
            .directive("expect room")
            .map(|room| Self::Room(room.into())))
        .or_else(|| {
            line.directive("expect picture")
                .map(|hash| Self::Picture(hash.into()))
        })
        .or_else(variable)
    }

    pub fn line(&self) -> ScriptLine {
        comment(match self {
            Self::Room(room) => format!("expect room: {room}"),
            Self::Variable(name, value) => format!("expect variable: {name} = {value}"),
            Self::Picture(hash) => format!("expect picture: {hash}"),
        })
    }

    /// How `seen` falls short, if it does.
    fn fault(&self, seen: &Observed) -> Option<String> {
        let (what, wanted, found) = match self {
            Self::Room(room) => ("the room", room, Some(&seen.room)),
            Self::Variable(name, value) => (name.as_str(), value, seen.variables.get(name)),
            Self::Picture(hash) => ("the picture", hash, Some(&seen.hash)),
        };
        match found.map(|found| one_line(found)) {
            Some(found) if found.to_lowercase() == wanted.to_lowercase() => None,
            Some(found) => Some(format!("{what} should be {wanted:?}, but is {found:?}")),
            None => Some(format!("the game has no variable {what:?}")),
        }
    }
}

/// A line that holds only `text`, such as `start: Cave`.
pub fn comment(text: String) -> ScriptLine {
    ScriptLine {
        comment: one_line(&text),
        ..ScriptLine::default()
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().into()
}

fn mark_of(seen: &Observed) -> String {
    let place = seen
        .player
        .map(|[x, y]| format!("{x},{y} "))
        .unwrap_or_default();
    one_line(&format!("{place}in {}", seen.room))
}

/// The same input, with marks of where the player is along the way.
pub fn marked(script: &Script, run: &mut dyn Observer) -> Script {
    let (mut lines, mut tick) = (Vec::new(), 0);
    for line in &script.lines {
        let own = !line.comment.is_empty() && line.directive("at").is_none();
        if own {
            lines.push(comment(line.comment.clone()));
        }
        let mut left = line.ticks;
        while left > 0 {
            let ticks = left.min(MARK_EVERY);
            (left, tick) = (left - ticks, tick + ticks);
            let comment = format!("at: {}", mark_of(&run.at(tick)));
            lines.push(ScriptLine {
                ticks,
                controls: line.controls,
                comment,
            });
        }
    }
    Script { lines }
}

/// Why a recording no longer leads to what it expects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Counted from 1.
    pub line: usize,
    pub fault: String,
    pub astray: Option<Astray>,
}

/// The first mark that the player missed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Astray {
    /// The room at the last mark that was met.
    pub room: String,
    /// The tick of the last mark that was met, and that of the one missed.
    pub ticks: (u32, u32),
    pub wanted: String,
    pub found: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fault)?;
        if let Some(Astray {
            room,
            ticks: (after, by),
            wanted,
            found,
        }) = &self.astray
        {
            write!(
                f,
                "; it went astray in room {room:?} after tick {after}: at tick {by} the player is \
                 {found}, not {wanted}"
            )?;
        }
        Ok(())
    }
}

/// Plays `script` on `run`, and gives how many expectations held.
pub fn judge(script: &Script, run: &mut dyn Observer) -> Result<usize, Failure> {
    let (mut tick, mut held, mut astray) = (0, 0, None);
    let mut last_met = None;
    for (index, line) in script.lines.iter().enumerate() {
        tick += line.ticks;
        if let Some(wanted) = line.directive("at").filter(|_| astray.is_none()) {
            let seen = run.at(tick);
            let found = mark_of(&seen);
            if found.to_lowercase() == wanted.to_lowercase() {
                last_met = Some((tick, seen.room));
            } else {
                let (after, room) = last_met.take().unwrap_or((0, seen.room));
                astray = Some(Astray {
                    room,
                    ticks: (after, tick),
                    wanted: wanted.into(),
                    found,
                });
            }
        }
        if let Some(expectation) = Expectation::of(line) {
            if let Some(fault) = expectation.fault(&run.at(tick)) {
                return Err(Failure {
                    line: index + 1,
                    fault,
                    astray,
                });
            }
            held += 1;
        }
    }
    Ok(held)
}
