//! Sorts the facts of a task by how they change, and its goal into what stays reached and what must hold last.

use rustc_hash::FxHashSet;

use super::position;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::{GroundTask, Literal};
use crate::solver::ids::{ConditionId, FactId, Id, IdVec, OperatorId, id};
use crate::solver::rows::Rows;

/// A goal with more literals that can be undone is not about visiting places.
const MAX_FINISH: usize = 6;
/// Derived facts are evaluated from the top down, so they may be nested this deep and not be recursive.
const MAX_DERIVATION_DEPTH: usize = 8;

/// Landmarks are optional, so the search for them may take only this much work for each literal of a condition.
const LANDMARK_WORK_PER_LITERAL: usize = 16;

id!(
    /// One of [`Roles::goals`].
    GoalId
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Never differs from its initial value.
    Fixed,
    /// Changes, but no condition and no goal depends on it.
    Unread,
    /// Changes once at most.
    Mark,
    /// A mark that has to change.
    Goal(GoalId),
    /// A mark that the goal needs unchanged.
    Kept,
    /// Goes back and forth, and says where the mover is.
    Position,
    /// Goes back and forth, and says something else, such as the time left on a timer.
    Fluent,
    Derived,
}

pub(super) struct Roles {
    pub of: IdVec<FactId, Role>,
    /// The marks that every plan changes: those of the task's goal, and their landmarks.
    pub goals: IdVec<GoalId, Literal>,
    /// The rest of the task's goal, which can be undone and so must hold in the last state.
    pub finish: Vec<Literal>,
    /// The position is a variable or two, and not just all that goes back and forth.
    pub has_mover: bool,
    /// The bodies of the axioms, by their head's place among the derived facts.
    bodies: Rows<ConditionId>,
    basic_count: usize,
}

impl Roles {
    /// `None` if the task is plainly no tour.
    pub fn new(task: &GroundTask, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        let roles = Self::of_goals(task, budget)?;
        let Some(mut roles) = roles.filter(|roles| roles.derivations_are_shallow(task)) else {
            return Ok(None);
        };
        roles.find_position(task, budget)?;
        Ok(Some(roles))
    }

    /// Every role but the position, whose facts are still [`Role::Fluent`]. `None` if the goal is not about visits.
    pub fn of_goals(task: &GroundTask, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        let heads = task
            .axioms
            .iter()
            .map(|axiom| (axiom.head.index() - task.basic_count, axiom.body));
        let mut roles = Self {
            of: by_change(task),
            goals: IdVec::default(),
            finish: Vec::new(),
            has_mover: false,
            bodies: Rows::grouped(task.fact_count - task.basic_count, heads),
            basic_count: task.basic_count,
        };
        if !roles.require_goal(task) {
            return Ok(None);
        }
        if roles.finish.len() > MAX_FINISH || roles.goals.is_empty() && !roles.finish.is_empty() {
            return Ok(None);
        }
        roles.add_lost_starts(task);
        roles.add_landmarks(task, budget)?;
        Ok(Some(roles))
    }

    pub fn find_position(
        &mut self,
        task: &GroundTask,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        position::assign(task, self, budget)
    }

    /// The conditions of which any one makes a derived fact true.
    pub fn bodies(&self, derived: FactId) -> &[ConditionId] {
        &self.bodies[derived.index() - self.basic_count]
    }

    /// Whether a state is more than a place and some marks.
    pub fn has_side_state(&self) -> bool {
        self.of
            .iter()
            .any(|role| matches!(role, Role::Fluent | Role::Derived))
    }

    /// Whether each derived fact can be evaluated from the top down in about the time to read all axioms.
    fn derivations_are_shallow(&self, task: &GroundTask) -> bool {
        if task.axioms.is_empty() {
            return true;
        }
        let mut sizes: IdVec<FactId, usize> = IdVec::filled(task.fact_count, 1);
        for _ in 0..MAX_DERIVATION_DEPTH {
            let mut is_stable = true;
            for head in task.facts().skip(task.basic_count) {
                let literals = self
                    .bodies(head)
                    .iter()
                    .flat_map(|&body| &task.conditions[body]);
                let size = 1 + literals.map(|literal| sizes[literal.fact()]).sum::<usize>();
                if size > 2 * task.conditions.items().len() + 1 {
                    return false;
                }
                is_stable &= std::mem::replace(&mut sizes[head], size) == size;
            }
            if is_stable {
                return true;
            }
        }
        false
    }

    /// The conjunction that a derived literal is equivalent to, if there is one.
    fn conjuncts(&self, task: &GroundTask, literal: Literal) -> Option<Vec<Literal>> {
        let bodies = self.bodies(literal.fact());
        if literal.is_positive() {
            return (bodies.len() == 1).then(|| task.conditions[bodies[0]].to_vec());
        }
        let negated = |&body: &ConditionId| match task.conditions[body] {
            [only] => Some(!only),
            _ => None,
        };
        bodies.iter().map(negated).collect()
    }

    /// Files the task's goal, with derived conjunctions taken apart. Says whether it can hold.
    fn require_goal(&mut self, task: &GroundTask) -> bool {
        let mut pending: Vec<Literal> = task.goal.iter().rev().copied().collect();
        // A recursive rule may lead back to a literal.
        let mut opened = FxHashSet::default();
        while let Some(literal) = pending.pop() {
            if self.of[literal.fact()] == Role::Derived {
                if !opened.insert(literal) {
                    continue;
                }
                if let Some(parts) = self.conjuncts(task, literal) {
                    pending.extend(parts.into_iter().rev());
                    continue;
                }
            }
            if !self.require(task, literal) {
                return false;
            }
        }
        true
    }

    /// Files a literal of the task's goal. Says whether it can hold.
    fn require(&mut self, task: &GroundTask, literal: Literal) -> bool {
        let fact = literal.fact();
        let holds_at_first = task.initial.get(fact) == Some(&literal.is_positive());
        match self.of[fact] {
            Role::Fixed | Role::Kept => return holds_at_first,
            Role::Goal(_) => return !holds_at_first,
            Role::Mark if holds_at_first => self.of[fact] = Role::Kept,
            Role::Mark => self.add_goal(literal),
            _ => self.finish.push(literal),
        }
        true
    }

    fn add_goal(&mut self, literal: Literal) {
        self.of[literal.fact()] = Role::Goal(self.goals.next_id());
        self.goals.push(literal);
    }

    /// A start that nothing leads back to changes only once, but is a position all the same.
    fn add_lost_starts(&mut self, task: &GroundTask) {
        for (preconditions, effects) in task.preconditions.iter().zip(task.effects.iter()) {
            let is_fluent = |literal: &Literal| {
                literal.is_positive() && self.of[literal.fact()] == Role::Fluent
            };
            if preconditions.iter().any(is_fluent) || !effects.iter().any(is_fluent) {
                continue;
            }
            for &left in preconditions {
                if left.is_positive()
                    && self.of[left.fact()] == Role::Mark
                    && effects.binary_search(&!left).is_ok()
                {
                    self.of[left.fact()] = Role::Fluent;
                }
            }
        }
    }

    /// A change of a mark that all achievers of a goal need is a goal too, such as each pill before `win`.
    fn add_landmarks(&mut self, task: &GroundTask, budget: &mut Budget) -> Result<(), Exhausted> {
        let is_change = |roles: &Self, literal: &Literal| {
            roles.of[literal.fact()] == Role::Mark
                && task.initial[literal.fact()] != literal.is_positive()
        };
        let mut read = task
            .preconditions
            .items()
            .iter()
            .chain(task.conditions.items());
        if task.axioms.is_empty() && !read.any(|literal| is_change(self, literal)) {
            return Ok(());
        }
        let changers = task.operators().flat_map(|operator| {
            let conditional = task.conditional[operator]
                .iter()
                .map(|effect| effect.effect);
            let effects = task.effects[operator].iter().copied().chain(conditional);
            effects.map(move |effect| (effect.fact(), operator))
        });
        let changers: Rows<OperatorId, FactId> = Rows::grouped(task.fact_count, changers);
        let size = task.preconditions.items().len() + task.conditions.items().len();
        let work_limit = budget.work() + (LANDMARK_WORK_PER_LITERAL * size) as u64;
        let mut next = 0;
        while let Some(goal) = self.goals.get(GoalId::new(next))
            && budget.work() <= work_limit
        {
            next += 1;
            let achievers = &changers[goal.fact()];
            let mut shared = task.preconditions[achievers[0]].to_vec();
            for &achiever in achievers {
                budget.spend(shared.len())?;
                shared
                    .retain(|literal| task.preconditions[achiever].binary_search(literal).is_ok());
            }
            let mut opened = FxHashSet::default();
            while let Some(literal) = shared.pop() {
                budget.spend(1)?;
                if is_change(self, &literal) {
                    self.add_goal(literal);
                } else if self.of[literal.fact()] == Role::Derived && opened.insert(literal) {
                    shared.extend(self.conjuncts(task, literal).into_iter().flatten());
                }
            }
        }
        Ok(())
    }
}

/// The roles that follow from the effects and conditions alone.
fn by_change(task: &GroundTask) -> IdVec<FactId, Role> {
    let [mut changed, mut restored, mut read] =
        [(); 3].map(|()| IdVec::filled(task.fact_count, false));
    let conditional = task.conditional.items().iter().map(|effect| &effect.effect);
    for effect in task.effects.items().iter().chain(conditional) {
        let fact = effect.fact();
        if effect.is_positive() == task.initial[fact] {
            restored[fact] = true;
        } else {
            changed[fact] = true;
        }
    }
    for literals in [
        task.preconditions.items(),
        task.conditions.items(),
        &task.goal,
    ] {
        literals
            .iter()
            .for_each(|literal| read[literal.fact()] = true);
    }
    let role = |fact: FactId| {
        if fact.index() >= task.basic_count {
            Role::Derived
        } else if !changed[fact] {
            Role::Fixed
        } else if !read[fact] {
            Role::Unread
        } else if restored[fact] {
            Role::Fluent
        } else {
            Role::Mark
        }
    };
    task.facts().map(role).collect()
}
