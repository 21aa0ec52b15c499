//! A ground task that is solved in the place of another.

use super::GroundTask;
use crate::solver::ids::{Id, IdVec, OperatorId};

pub(crate) struct Rewritten {
    pub task: GroundTask,
    /// Each operator's number in the original task. They are in order.
    pub origins: IdVec<OperatorId, OperatorId>,
}

impl Rewritten {
    /// A plan of this task as one of the original.
    pub fn original(&self, plan: &[OperatorId]) -> Vec<OperatorId> {
        plan.iter()
            .map(|&operator| self.origins[operator])
            .collect()
    }

    /// A plan of the original as one of this task, if that only has fewer operators. A step that it lacks was no help.
    pub fn kept(&self, plan: &[OperatorId]) -> Vec<OperatorId> {
        let places = plan
            .iter()
            .flat_map(|step| self.origins.binary_search(step));
        places.map(OperatorId::new).collect()
    }
}
