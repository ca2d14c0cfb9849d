//! Prints a line for each workload: its name, a tab, and the mean instructions of a round.

#![no_std]
#![no_main]

use roomsmith_workloads::{Meter, all};
use rv32_runtime::{entry, instructions, println};

entry!(|| {
    for (name, workload) in all() {
        println!("{name}\t{}", Meter::mean(instructions, *workload));
    }
});
