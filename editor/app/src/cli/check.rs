use std::{
    io::{self, Write},
    path::PathBuf,
};

use roomsmith_export::firmware::{Budget, Pace};
use roomsmith_project::{Place, Problem, Severity, Store, board::Board, check_for};

use super::{Outcome, budget, count, opening};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder, or its project.json
    project: PathBuf,
    /// Checks against this board, not the project's, and shows its budget
    #[arg(long, value_name = "ID")]
    board: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let opened = Store::open(&arguments.project)?;
    let (project, images) = (&opened.project, &opened.images);
    let asked = arguments.board.as_deref();
    let asked = asked
        .map(|id| Board::find(&project.game, Some(id)))
        .transpose()?;
    let mut problems = match asked {
        Some(board) => check_for(project, images, board),
        None => roomsmith_project::check(project, images),
    };
    // A board that lacks a button still has a budget.
    let blocks =
        |problem: &Problem| problem.severity == Severity::Error && problem.place != Place::Board;
    if opened.store.unread().is_empty() && !problems.iter().any(blocks) {
        let plan = roomsmith_bake::bake(project, images);
        if let Some(board) = asked.unwrap_or(Board::find(&project.game, None).ok().flatten()) {
            let budget = Budget::of(&plan, board);
            if asked.is_some() {
                budget::print(&budget, &Pace::of_rooms(&plan, &budget, board), board)?;
            }
            let refusals = budget.refusals.into_iter();
            problems.extend(refusals.map(|refusal| Problem::error(Place::Board, refusal)));
        }
        problems.extend(plan.problems);
    }
    for line in opening::describe(&opened, &problems) {
        writeln!(io::stdout(), "{line}")?;
    }
    let is_error = |problem: &&Problem| problem.severity == Severity::Error;
    match opened.store.unread().len() + problems.iter().filter(is_error).count() {
        0 if problems.is_empty() => eprintln!("No problems"),
        0 => eprintln!("No errors, {}", count(problems.len(), "warning")),
        errors => return Err(opening::has_errors(errors).into()),
    }
    Ok(())
}
