//! The benchmarks' workloads. They need no operating system, so the same code is timed on the
//! desktop and has its instructions counted on RV32.

#![no_std]

extern crate alloc;

pub mod art;
pub mod drawing;
pub mod logic;
pub mod physics;
pub mod plays;
pub mod sending;

/// Sets something up, then does each round of the work inside [`Meter::round`].
pub type Workload = fn(&mut Meter);

/// Every workload whose instructions are counted, with its name.
pub fn all() -> impl Iterator<Item = &'static (&'static str, Workload)> {
    [
        drawing::WORKLOADS,
        physics::WORKLOADS,
        logic::WORKLOADS,
        sending::WORKLOADS,
    ]
    .into_iter()
    .flatten()
}

/// Adds up what rounds of work cost on some clock.
pub struct Meter {
    clock: fn() -> u64,
    total: u64,
    rounds: u64,
}

impl Meter {
    /// The mean cost of a round of `workload`.
    pub fn mean(clock: fn() -> u64, workload: impl FnOnce(&mut Self)) -> u64 {
        let mut meter = Self {
            clock,
            total: 0,
            rounds: 0,
        };
        workload(&mut meter);
        meter.total / meter.rounds
    }

    /// Does one round, or the last part of one.
    pub fn round(&mut self, work: impl FnOnce()) {
        self.part(work);
        self.rounds += 1;
    }

    /// Does an earlier part of a round.
    pub fn part(&mut self, work: impl FnOnce()) {
        let start = (self.clock)();
        work();
        self.total += (self.clock)() - start;
    }
}
