//! Behaviours, rules and variables: a game as data.
