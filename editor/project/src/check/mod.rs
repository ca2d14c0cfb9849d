//! What is wrong with a project, and where.

mod problem;
mod references;
mod settings;

pub use problem::{Place, Problem, Severity};
pub use references::{Reference, uses};

use crate::{Images, Project};

/// Every problem of the project, errors first.
pub fn check(project: &Project, images: &Images) -> Vec<Problem> {
    let mut problems = Vec::new();
    references::check(project, images, &mut problems);
    settings::check(project, &mut problems);
    crate::sound::check(project, &mut problems);
    problems.extend(crate::board::check_chosen(project));
    problems.sort_by_key(|problem| problem.severity);
    problems
}
