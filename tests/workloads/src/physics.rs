//! Workloads that move bodies.

use crate::Workload;

pub const WORKLOADS: &[(&str, Workload)] = &[];
