//! Plans, and how we print them.

use super::{Cost, Step, Task};

/// When a step starts, and how long it takes. Both are finite and not negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// The time, or the number that the step has in its plan.
    pub start: f64,
    /// It is 0 for an action that is not durative.
    pub duration: f64,
}

impl Eq for Timing {}

impl Timing {
    /// When the step ends.
    pub fn end(self) -> f64 {
        self.start + self.duration
    }
}

/// Steps, which may or may not be valid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// In the order in which they start.
    pub steps: Vec<Step>,
    /// One for each step if the task is temporal, or if some steps are taken at once. Otherwise it is empty.
    pub times: Vec<Timing>,
}

impl Plan {
    /// Steps that are taken one after another.
    pub fn new(steps: Vec<Step>) -> Self {
        Self {
            steps,
            times: Vec::new(),
        }
    }

    /// Steps that have times, in any order.
    pub fn timed(mut steps: Vec<(Step, Timing)>) -> Self {
        steps.sort_by(|one, other| one.1.start.total_cmp(&other.1.start));
        let (steps, times) = steps.into_iter().unzip();
        Self { steps, times }
    }

    /// When the last step ends. For a plan with no times, it is the number of steps.
    pub fn makespan(&self) -> f64 {
        let ends = self.times.iter().map(|timing| timing.end());
        let end = ends.max_by(f64::total_cmp);
        Cost::rounded(end.unwrap_or(self.steps.len() as f64)).0
    }

    /// Each step as a line of a plan file: `(move a b)`, or with times `0.5: (move a b) [2]`.
    pub fn lines<'a>(&'a self, task: &'a Task) -> impl Iterator<Item = String> + 'a {
        self.steps.iter().enumerate().map(|(index, step)| {
            let text = task.step_text(step);
            match self.times.get(index) {
                None => text,
                Some(Timing { start, duration }) if task.domain().is_durative(step.action) => {
                    format!("{start}: {text} [{duration}]")
                }
                Some(Timing { start, .. }) => format!("{start}: {text}"),
            }
        })
    }

    /// One step a line, then `; cost = N` and a newline.
    pub fn to_ipc(&self, task: &Task, cost: Cost) -> String {
        let steps: String = self.lines(task).map(|line| line + "\n").collect();
        format!("{steps}; cost = {cost}\n")
    }
}
