use std::{fmt, ops::RangeInclusive, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const NAMES: [&str; 12] = [
    "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
];

/// A key of the piano from C1 to B7, by its MIDI number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note(u8);

impl Note {
    const NUMBERS: RangeInclusive<u8> = 24..=107;

    /// From the lowest to the highest.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        Self::NUMBERS.map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Whether its key is a black one.
    pub fn is_sharp(self) -> bool {
        NAMES[usize::from(self.0 % 12)].ends_with('#')
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", NAMES[usize::from(self.0 % 12)], self.0 / 12 - 1)
    }
}

impl FromStr for Note {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let note = text
            .split_at_checked(text.len().saturating_sub(1))
            .and_then(|(name, octave)| {
                let key = NAMES
                    .iter()
                    .position(|known| known.eq_ignore_ascii_case(name))?;
                let number = (octave.parse::<u8>().ok()? + 1) * 12 + key as u8;
                Self::NUMBERS.contains(&number).then_some(Self(number))
            });
        note.ok_or_else(|| {
            format!(
                "{text:?} is not a note from C1 to B7 (such as F#4), \"-\" (hold) or \".\" (rest)"
            )
        })
    }
}

/// What a track does for one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Rest,
    /// The step before goes on.
    Hold,
    Play(Note),
}

/// The steps of a track, with spaces between them: a note such as `F#4`, `-` to hold, `.` to rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Notes(pub Vec<Step>);

impl Notes {
    /// The note that sounds in a step, and the step in which it began.
    pub fn sounding(&self, step: usize) -> Option<(Note, usize)> {
        let played = self.0.get(..=step)?;
        let start = played.iter().rposition(|&step| step != Step::Hold)?;
        match played[start] {
            Step::Play(note) => Some((note, start)),
            _ => None,
        }
    }

    /// Puts a note over those steps, or with `None` a rest. What it cuts into ends there.
    pub fn put(&mut self, steps: RangeInclusive<usize>, note: Option<Note>) {
        let (start, end) = steps.into_inner();
        for (index, step) in self.0.iter_mut().enumerate().skip(start) {
            *step = match note {
                _ if index > end && *step != Step::Hold => break,
                Some(note) if index == start => Step::Play(note),
                Some(_) if index <= end => Step::Hold,
                _ => Step::Rest,
            };
        }
    }
}

impl TryFrom<String> for Notes {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let steps = text.split_whitespace().map(|word| match word {
            "." => Ok(Step::Rest),
            "-" => Ok(Step::Hold),
            note => note.parse().map(Step::Play),
        });
        steps.collect::<Result<_, _>>().map(Self)
    }
}

impl From<Notes> for String {
    fn from(notes: Notes) -> Self {
        let words = notes.0.iter().map(|step| match step {
            Step::Rest => ".".into(),
            Step::Hold => "-".into(),
            Step::Play(note) => note.to_string(),
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notes(text: &str) -> Result<Notes, String> {
        text.to_owned().try_into()
    }

    #[test]
    fn notes_are_read_and_written_by_name() {
        assert_eq!("A4".parse().map(Note::number), Ok(69));
        assert_eq!(
            notes(" c1  f#4 - . B7").map(String::from).unwrap(),
            "C1 F#4 - . B7"
        );
        for bad in ["H4", "B0", "C8", "C", "4", "é", "C#"] {
            assert!(notes(bad).unwrap_err().contains(bad));
        }
    }

    #[test]
    fn a_new_note_cuts_the_old_one_short() {
        let mut track = notes("C4 - - - - D4 - .").unwrap();
        track.put(1..=2, "E4".parse().ok());
        assert_eq!(String::from(track.clone()), "C4 E4 - . . D4 - .");
        assert_eq!(track.sounding(6), Some(("D4".parse().unwrap(), 5)));
        track.put(5..=5, None);
        assert_eq!(String::from(track), "C4 E4 - . . . . .");
    }
}
