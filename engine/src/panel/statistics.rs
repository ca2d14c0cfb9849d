//! The line that a board prints each second.

use core::{fmt, time::Duration};

const PERIOD: Duration = Duration::from_secs(1);

/// Frames and the time that they took, over about a second.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Statistics {
    since: Duration,
    frames: u32,
    busy: Duration,
    longest: Duration,
}

/// One second's figures.
pub(super) struct Report {
    totals: Statistics,
    length: Duration,
}

impl Statistics {
    pub fn new(now: Duration) -> Self {
        Self {
            since: now,
            ..Self::default()
        }
    }

    /// Counts a frame that was worked on from `start` to `end`. Reports once a second is full.
    pub fn count(&mut self, start: Duration, end: Duration) -> Option<Report> {
        let busy = end.saturating_sub(start);
        self.frames += 1;
        self.busy += busy;
        self.longest = self.longest.max(busy);
        let length = end.saturating_sub(self.since);
        (length >= PERIOD).then(|| Report {
            totals: core::mem::replace(self, Self::new(end)),
            length,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Statistics {
            frames,
            busy,
            longest,
            ..
        } = self.totals;
        let length = millis_times_ten(self.length);
        let fps = (frames * 10_000 + length / 2) / length;
        let (mean, longest) = (millis_times_ten(busy) / frames, millis_times_ten(longest));
        write!(f, "{fps} fps, frame {}.{} ms", mean / 10, mean % 10)?;
        write!(f, " (longest {}.{} ms)", longest / 10, longest % 10)
    }
}

fn millis_times_ten(time: Duration) -> u32 {
    time.as_secs() as u32 * 10_000 + time.subsec_micros() / 100
}
