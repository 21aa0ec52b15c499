//! Runs the embedded planner and its peers on a folder of numeric or temporal tasks, one process at a time.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::ipc::{Selection, Task};
use crate::measure;

#[derive(clap::Args)]
pub struct Contest {
    #[command(flatten)]
    selection: Selection,
    /// Run only the embedded planner, and check its plans
    #[arg(long)]
    pub alone: bool,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Entrant {
    #[strum(to_string = "pacplan")]
    Pacplan,
    Kairos,
    #[strum(to_string = "ENHSP")]
    Enhsp,
    #[strum(to_string = "LPG")]
    Lpg,
}

/// A plan that came in time, and that an independent validator accepts.
#[derive(Clone, Copy)]
pub struct Solved<T> {
    pub seconds: f64,
    /// What the judge says of it.
    pub verdict: T,
}

/// What each of three planners made of one task. The embedded planner comes first.
pub type Row<T> = [Option<Solved<T>>; 3];

/// Is given a domain, a problem and a plan, and returns `None` if the plan is not valid.
pub type Judge<T> = fn([&Path; 3]) -> Option<T>;

/// The program Kairos, which also validates plans.
pub fn kairos() -> Command {
    Command::new(measure::python().with_file_name("kairos"))
}

impl Entrant {
    /// It ends at its first answer, which it writes to the file `plan` in its working folder.
    fn command(self, [domain, problem]: [&Path; 2]) -> Command {
        let (mut command, flags): (Command, &[&str]) = match self {
            Self::Pacplan => (measure::pacplan(), &["--plan-file"]),
            Self::Kairos => (kairos(), &["--no-anytime", "--threads", "1", "--output"]),
            Self::Enhsp => (Command::new("java"), &["-planner", "sat-hmrphj", "-sp"]),
            Self::Lpg => {
                let program = Command::new(measure::package("up_lpg").join("lpg"));
                (program, &["-n", "1", "-seed", "1", "-out"])
            }
        };
        if self == Self::Enhsp {
            let jar = measure::package("up_enhsp").join("ENHSP/enhsp.jar");
            command.arg("-jar").arg(jar);
        }
        match self {
            Self::Pacplan => command.arg("solve").args([domain, problem]),
            Self::Kairos => command.args([domain, problem]),
            Self::Enhsp | Self::Lpg => command.arg("-o").arg(domain).arg("-f").arg(problem),
        };
        command.args(flags).arg("plan");
        command
    }
}

impl Contest {
    /// Prints a line for each task, and then how many each planner solved. `cell` shows a plan in that table.
    /// Fails at the end if the embedded planner gave a wrong answer.
    pub fn run<T: Copy>(
        &self,
        entrants: [Entrant; 3],
        judge: Judge<T>,
        cell: fn(Solved<T>) -> String,
    ) -> Vec<Row<T>> {
        let names = entrants.map(|entrant| entrant.to_string());
        println!("| task | {} |\n|---|---|---|---|", names.join(" | "));
        let mut rows = Vec::new();
        let mut faults = Vec::new();
        for task in &self.selection.tasks() {
            let row = entrants.map(|entrant| {
                let attempt = self.attempt(entrant, task, judge);
                let note = |fault| faults.push((entrant, format!("{}: {fault}", task.name())));
                attempt.map_err(note).ok().flatten()
            });
            let cells = row.map(|solved| solved.map_or("-".into(), cell));
            println!("| {} | {} |", task.name(), cells.join(" | "));
            rows.push(row);
        }
        println!(
            "\nSolved in {} s with a valid plan, of {} tasks:",
            self.selection.seconds,
            rows.len()
        );
        for (side, name) in names.iter().enumerate() {
            println!("{name} {}", rows.iter().flat_map(|row| row[side]).count());
        }
        for (entrant, fault) in &faults {
            println!("{entrant} on {fault}");
        }
        let is_ours = |(entrant, _): &(Entrant, String)| *entrant == Entrant::Pacplan;
        assert!(!faults.iter().any(is_ours), "pacplan gave a wrong answer");
        rows
    }

    fn attempt<T>(
        &self,
        entrant: Entrant,
        task: &Task,
        judge: Judge<T>,
    ) -> Result<Option<Solved<T>>, String> {
        let is_ours = entrant == Entrant::Pacplan;
        if self.alone && !is_ours {
            return Ok(None);
        }
        let files = task.files(&self.selection);
        let [domain, problem] = files.map(|file| file.canonicalize().unwrap());
        let scratch = tempfile::tempdir().unwrap();
        let plan = scratch.path().join("plan");
        let run = measure::process(
            entrant.command([&domain, &problem]).current_dir(&scratch),
            Duration::from_secs_f64(self.selection.seconds),
        );
        if is_ours && !run.timed_out && !matches!(run.code, Some(0 | 3)) {
            return Err(format!("exit {:?}: {}", run.code, run.stderr));
        }
        if run.timed_out || !plan.exists() {
            return Ok(None);
        }
        let verdict = judge([&domain, &problem, &plan]).ok_or("its plan file is not accepted")?;
        let seconds = run.wall.as_secs_f64();
        Ok(Some(Solved { seconds, verdict }))
    }
}
