//! A little program that a planner has to run step by step, with no choice on the way.
//!
//! A fact for each line says where the program stands. A line has one helper operator for when its
//! condition holds, and one for each literal that can make it fail:
//!
//! ```text
//! line 3: if a and b, then c      stage-3, a, b   =>  c, stage-4
//!                                 stage-3, not a  =>  stage-4
//!                                 stage-3, not b  =>  stage-4
//! ```

use super::task::{Operator, Propositional, holds};
use crate::solver::ground::Literal;
use crate::solver::ids::FactId;

pub(super) struct Line {
    pub condition: Vec<Literal>,
    pub effects: Vec<Literal>,
    /// An earlier line to go back to if the condition holds.
    pub jump: Option<usize>,
}

impl Line {
    pub fn new(condition: Vec<Literal>, effects: Vec<Literal>) -> Self {
        Self {
            condition,
            effects,
            jump: None,
        }
    }
}

impl Propositional {
    /// Adds the helpers of a program, and gives the fact that starts it. At its end, `done` is true.
    pub fn program(&mut self, lines: Vec<Line>, done: FactId) -> FactId {
        let mut stages: Vec<FactId> = lines.iter().map(|_| self.numbered("stage")).collect();
        stages.push(done);
        for (number, line) in lines.into_iter().enumerate() {
            let here = holds(stages[number]);
            let go_to = |target: usize| vec![!here, holds(stages[target])];
            for &literal in &line.condition {
                let skip = Operator::helper(vec![here, !literal], go_to(number + 1));
                self.operators.push(skip);
            }
            let precondition = [vec![here], line.condition].concat();
            let effects = [line.effects, go_to(line.jump.unwrap_or(number + 1))].concat();
            self.operators.push(Operator::helper(precondition, effects));
        }
        stages[0]
    }
}
