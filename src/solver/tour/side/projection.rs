//! Projects a task onto the mover's position and the goals.
//!
//! Every other condition counts as met. An operator whose conditional effects lead to different places becomes
//! one operator for each:
//!
//! ```text
//! forward:  when (at a) (facing up)    then (not (at a)) (at b)    -->   (at a): (not (at a)) (at b)
//!           when (at a) (facing left)  then (not (at a)) (at c)    -->   (at a): (not (at a)) (at c)
//! ```
//!
//! That takes such conditions to exclude each other, which is a guess. So the projection proves nothing.

use rustc_hash::FxHashMap;

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::{Conditional, GroundTask, Literal};
use crate::solver::ids::{Id, OperatorId};
use crate::solver::tour::roles::{Role, Roles};

/// The work of projecting an operator or a conditional effect.
const WORK_PER_PART: usize = 24;

/// The facts keep their numbers.
pub(super) fn project(
    task: &GroundTask,
    roles: &Roles,
    budget: &mut Budget,
) -> Result<GroundTask, Exhausted> {
    budget.fits(2 * task.bytes())?;
    let role = |literal: &Literal| roles.of[literal.fact()];
    let is_position = |literal: &Literal| role(literal) == Role::Position;
    let is_kept = |effect: &Literal| matches!(role(effect), Role::Position | Role::Goal(_));
    // Effects under the same position and side state happen together, whatever marks they also ask for.
    let occasion = |effect: &Conditional| {
        let condition = task.conditions[effect.condition].iter().copied();
        condition.filter(|literal| matches!(role(literal), Role::Position | Role::Fluent))
    };
    let finish = roles.finish.iter().copied().filter(is_position);
    let mut plain = GroundTask {
        fact_count: task.basic_count,
        basic_count: task.basic_count,
        initial: task.initial.clone(),
        goal: roles.goals.iter().copied().chain(finish).collect(),
        ..GroundTask::default()
    };
    plain.goal.sort_unstable();
    let mut known = FxHashMap::default();
    let mut conditional: Vec<Conditional> = Vec::new();
    let mut draft = [Vec::new(), Vec::new()];
    for operator in task.operators() {
        budget.spend(WORK_PER_PART * (1 + task.conditional[operator].len()))?;
        conditional.clear();
        conditional.extend(
            task.conditional[operator]
                .iter()
                .filter(|it| is_kept(&it.effect)),
        );
        conditional.sort_by(|one, other| occasion(one).cmp(occasion(other)));
        let groups = conditional.chunk_by(|one, other| occasion(one).eq(occasion(other)));
        for group in [&[][..]].into_iter().chain(groups) {
            let [required, effects] = &mut draft;
            required.clear();
            required.extend(&task.preconditions[operator]);
            required.extend(group.iter().take(1).flat_map(occasion));
            required.retain(|literal: &Literal| literal.is_positive() && is_position(literal));
            effects.clear();
            effects.extend(task.effects[operator].iter().copied().filter(is_kept));
            effects.extend(group.iter().map(|it| it.effect));
            if effects.is_empty() {
                continue;
            }
            for literals in &mut draft {
                // The add sorts first, and wins.
                literals.sort_unstable();
                literals.dedup_by_key(|literal| literal.fact());
            }
            // A free move must still count as distance.
            let cost = task.costs[operator].max(1);
            if let Some(&twin) = known.get(&draft) {
                plain.costs[twin] = cost.min(plain.costs[twin]);
                continue;
            }
            known.insert(draft.clone(), OperatorId::new(plain.costs.len()));
            plain.preconditions.push(draft[0].iter().copied());
            plain.effects.push(draft[1].iter().copied());
            plain.conditional.push([]);
            plain.costs.push(cost);
        }
    }
    Ok(plain)
}
