//! Runs other programs, one after another, until one fails.

use std::{
    io::{self, BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::Duration,
};

#[derive(Debug, thiserror::Error)]
pub enum JobError {
    #[error("cannot run {program}: {cause}")]
    Start { program: String, cause: io::Error },
    #[error("{program} failed ({status})")]
    Failed { program: String, status: ExitStatus },
}

#[derive(Debug)]
pub enum JobEvent {
    /// The command with this index has begun.
    Started(usize),
    /// A line of its output, of either stream.
    Line(String),
    /// Cargo has built `done` of `total` crates.
    Progress {
        done: u32,
        total: u32,
    },
    Finished(Result<(), JobError>),
}

/// Runs `commands` on this program's own terminal, and waits for them.
pub fn run_attached(commands: Vec<Command>) -> Result<(), JobError> {
    (commands.into_iter()).try_for_each(|mut command| outcome(command.status(), &name(&command)))
}

/// Commands that run in the background. Dropping it stops them.
pub struct Job {
    events: mpsc::Receiver<JobEvent>,
    running: Arc<Mutex<Running>>,
}

#[derive(Default)]
struct Running {
    child: Option<Child>,
    stopped: bool,
}

impl Job {
    /// Starts them. `wake` is called, from another thread, after each event.
    pub fn start(commands: Vec<Command>, wake: impl Fn() + Send + 'static) -> Self {
        let (sender, events) = mpsc::channel();
        let running = Arc::<Mutex<Running>>::default();
        let shared = running.clone();
        thread::spawn(move || {
            let tell = |event| {
                if sender.send(event).is_ok() {
                    wake();
                }
            };
            let result = (commands.into_iter().enumerate()).try_for_each(|(index, command)| {
                tell(JobEvent::Started(index));
                let program = name(&command);
                outcome(run_piped(command, &shared, &tell), &program)
            });
            tell(JobEvent::Finished(result));
        });
        Self { events, running }
    }

    /// What has happened since the last call.
    pub fn events(&self) -> impl Iterator<Item = JobEvent> {
        self.events.try_iter()
    }

    /// Waits for the next event; `None` once all have been taken.
    pub fn next_event(&self) -> Option<JobEvent> {
        self.events.recv().ok()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        running.stopped = true;
        if let Some(child) = &mut running.child {
            // It fails only for a child that has already gone.
            let _ = child.kill();
        }
    }
}

fn run_piped(
    mut command: Command,
    running: &Mutex<Running>,
    tell: &dyn Fn(JobEvent),
) -> io::Result<ExitStatus> {
    let lock = || running.lock().unwrap_or_else(PoisonError::into_inner);
    let (output, input) = io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(input.try_clone()?)
        .stderr(input);
    // Cargo draws its progress bar only for a terminal, unless it is told the width.
    command.envs([
        ("CARGO_TERM_PROGRESS_WHEN", "always"),
        ("CARGO_TERM_PROGRESS_WIDTH", "100"),
    ]);
    hide_console(&mut command);
    match &mut *lock() {
        Running { stopped: true, .. } => return Err(io::ErrorKind::Interrupted.into()),
        Running { child, .. } => *child = Some(command.spawn()?),
    }
    // The command holds the pipe's other end, which must close for the reading to end.
    drop(command);
    let mut output = BufReader::new(output);
    while let Some(line) = next_line(&mut output)? {
        if !line.trim().is_empty() {
            tell(progress(&line).unwrap_or(JobEvent::Line(line)));
        }
    }
    // Waiting with the lock held would keep the job from being stopped.
    loop {
        if let Some(child) = &mut lock().child
            && let Some(status) = child.try_wait()?
        {
            return Ok(status);
        }
        thread::sleep(Duration::from_millis(10));
    }
}

/// Keeps Windows from opening a console for a program that the editor starts.
pub fn hide_console(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    }
    command
}

/// The text up to the next line feed or carriage return, without a terminal's escape sequences.
fn next_line(output: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    for byte in io::Read::bytes(output) {
        match byte? {
            b'\n' | b'\r' => return Ok(Some(plain(&line))),
            byte => line.push(byte),
        }
    }
    Ok((!line.is_empty()).then(|| plain(&line)))
}

fn plain(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line);
    let mut parts = line.split("\x1b[");
    let first = parts.next();
    let rest = parts.filter_map(|part| Some(part.split_once(char::is_alphabetic)?.1));
    first.into_iter().chain(rest).collect()
}

/// Reads a line such as `Building [==>  ] 12/150: esp-hal`.
fn progress(line: &str) -> Option<JobEvent> {
    let (_, count) = line
        .trim_start()
        .strip_prefix("Building [")?
        .split_once(']')?;
    let (done, total) = count.split(':').next()?.trim().split_once('/')?;
    Some(JobEvent::Progress {
        done: done.parse().ok()?,
        total: total.parse().ok()?,
    })
}

fn name(command: &Command) -> String {
    let path = std::path::Path::new(command.get_program());
    path.file_stem().unwrap_or_default().display().to_string()
}

fn outcome(status: io::Result<ExitStatus>, program: &str) -> Result<(), JobError> {
    let program = program.to_owned();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(JobError::Failed { program, status }),
        Err(cause) => Err(JobError::Start { program, cause }),
    }
}
