//! The best plan so far, which neither Ctrl-C nor the time limit may lose.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pacplan::files;
use pacplan::pddl::Plan;
use pacplan::planner::{Found, Job};

use crate::cli::interrupt::lock;
use crate::cli::progress;

#[derive(Default)]
pub struct Best {
    /// The lock is held while the file is written, so that the process does not exit half way.
    plan: Mutex<Option<(Arc<Job>, Found)>>,
    file: Option<PathBuf>,
}

impl Best {
    /// Each better plan goes to `file`, unless that is a pipe or a device, which would get them all.
    pub fn saving_to(file: Option<PathBuf>) -> Self {
        Self {
            plan: Mutex::default(),
            file: file.filter(|path| !files::is_stream(path)),
        }
    }

    /// Keeps a plan if it is valid and better than the last.
    pub fn offer(&self, job: &Arc<Job>, plan: &Plan) {
        let task = &job.task;
        let Ok(new) = Found::unproved(task, plan.clone()) else {
            return;
        };
        let mut best = lock(&self.plan);
        if best
            .as_ref()
            .is_some_and(|(_, old)| task.compare_costs(new.cost, old.cost).is_ge())
        {
            return;
        }
        progress::say(|| format!("best plan so far: cost {}", new.cost));
        if let Some(path) = &self.file {
            // A failure is reported when the last plan is written.
            let _ = files::write(path, new.plan.to_ipc(task, new.cost));
        }
        *best = Some((Arc::clone(job), new));
    }

    /// Gives the plan to `end`. No later one is written while that runs.
    pub fn close<T>(&self, end: impl FnOnce(Option<(&Job, &Found)>) -> T) -> T {
        end(lock(&self.plan)
            .as_ref()
            .map(|(job, found)| (&**job, found)))
    }
}
