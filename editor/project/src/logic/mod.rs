//! Behaviours, rules and variables, as the designer writes them.

// First, so that the other modules can use its macros.
#[macro_use]
mod clause;

mod action;
mod behaviour;
mod rule;
mod types;

pub use action::{Action, Ease, MenuOption, Transition};
pub use behaviour::{AtEdge, Beat, Behaviour, PathEnd, Ways};
pub use clause::{Argument, Blank, Choice, Clause, Expression, Kind, Parameter, Takes};
pub use rule::{Phase, Press, Region, Rule, Sides, Trigger, Variable};
pub use types::Type;
