use std::{
    io::{self, Write},
    path::PathBuf,
};

use roomsmith_project::{Store, board::Board, check_for};

use super::{Outcome, count, opening};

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
    let mut problems = match &arguments.board {
        Some(id) => check_for(project, images, Board::find(&project.game, Some(id))?),
        None => roomsmith_project::check(project, images),
    };
    if opening::errors(&opened, &problems) == 0 {
        problems.extend(roomsmith_bake::bake(project, images).problems);
    }
    for line in opening::describe(&opened, &problems) {
        writeln!(io::stdout(), "{line}")?;
    }
    match opening::errors(&opened, &problems) {
        0 if problems.is_empty() => eprintln!("No problems"),
        0 => eprintln!("No errors, {}", count(problems.len(), "warning")),
        errors => return Err(format!("the project has {}", count(errors, "error")).into()),
    }
    Ok(())
}
