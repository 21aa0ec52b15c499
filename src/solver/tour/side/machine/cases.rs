//! Makes the cases of an arc in a mode, from what the place and the mode leave open of its operators.

use super::{Case, CaseId, Machine, ModeId, WORK_PER_CASE};
use crate::solver::ground::{Conditional, GroundTask, Literal};
use crate::solver::ids::{FactId, IdVec, OperatorId};
use crate::solver::tour::mover::PlaceId;
use crate::solver::tour::roles::Role;
use crate::solver::tour::side::graph::ArcId;

/// The most bits that the conditional effects of one operator may be split on.
const MAX_SPLITS: usize = 8;

/// Scratch space for making cases.
#[derive(Default)]
pub(super) struct Draft {
    guard: Vec<Literal>,
    /// The conditional effects that the place and the mode do not rule out.
    conditional: Vec<Conditional>,
    effects: Vec<Literal>,
    mode: Vec<FactId>,
    /// The initial state, or while cases are made, that with the facts of their mode.
    values: IdVec<FactId, bool>,
}

impl Draft {
    pub fn new(task: &GroundTask) -> Self {
        Self {
            values: task.initial.clone(),
            ..Self::default()
        }
    }

    fn flip(&mut self, facts: &[FactId]) {
        facts.iter().for_each(|&fact| self.values[fact] ^= true);
    }
}

impl Machine<'_> {
    #[cold]
    pub(super) fn make_cases(&mut self, mode: ModeId, arc: ArcId) -> [CaseId; 2] {
        let Self { task, graph, .. } = *self;
        let place = graph.arcs[arc].from;
        let first = self.cases.next_id();
        let mut draft = std::mem::take(&mut self.draft);
        draft.flip(&self.modes[mode]);
        self.count_work(graph.operators[arc].len() / 2);
        for index in graph.operators.range(arc) {
            if self.keys[index].get().is_some_and(|key| !draft.values[key]) {
                continue;
            }
            let operator = graph.operators.items()[index];
            let known = |literal: &Literal| self.known(place, mode, literal.fact());
            let may_hold = |literals: &[Literal]| {
                literals
                    .iter()
                    .all(|literal| known(literal) != Some(!literal.is_positive()))
            };
            self.count_work(2 * task.preconditions[operator].len());
            if !may_hold(&task.preconditions[operator]) {
                continue;
            }
            self.count_work(3 * task.conditional[operator].len());
            draft.guard.clear();
            draft.guard.extend(
                task.preconditions[operator]
                    .iter()
                    .filter(|literal| known(literal).is_none()),
            );
            draft.conditional.clear();
            draft
                .conditional
                .extend(task.conditional[operator].iter().filter(|effect| {
                    self.mover.roles.of[effect.effect.fact()] != Role::Unread
                        && may_hold(&task.conditions[effect.condition])
                }));
            self.split(place, mode, operator, &mut draft, MAX_SPLITS);
        }
        draft.flip(&self.modes[mode]);
        self.draft = draft;
        [first, self.cases.next_id()]
    }

    /// Adds to the guard, both ways, until it settles each conditional effect.
    fn split(
        &mut self,
        place: PlaceId,
        mode: ModeId,
        operator: OperatorId,
        draft: &mut Draft,
        splits_left: usize,
    ) {
        self.count_work(WORK_PER_CASE + draft.conditional.len() * draft.guard.len());
        draft.effects.clear();
        draft.effects.extend(&self.task.effects[operator]);
        let mut unsettled = None;
        for effect in &draft.conditional {
            let condition = &self.task.conditions[effect.condition];
            if condition
                .iter()
                .any(|&literal| draft.guard.contains(&!literal))
            {
                continue;
            }
            unsettled = condition.iter().copied().find(|literal| {
                self.known(place, mode, literal.fact()).is_none() && !draft.guard.contains(literal)
            });
            if unsettled.is_some() {
                break;
            }
            draft.effects.push(effect.effect);
        }
        match unsettled {
            None => self.add_case(mode, operator, draft),
            Some(_) if splits_left == 0 => self.is_complete = false,
            Some(literal) => {
                for assumed in [literal, !literal] {
                    draft.guard.push(assumed);
                    self.split(place, mode, operator, draft, splits_left - 1);
                    draft.guard.pop();
                }
            }
        }
    }

    fn add_case(&mut self, mode: ModeId, operator: OperatorId, draft: &mut Draft) {
        let roles = &self.mover.roles.of;
        if draft
            .effects
            .iter()
            .any(|effect| roles[effect.fact()] == Role::Kept)
        {
            return;
        }
        // The add sorts first, and wins.
        draft.effects.sort_unstable();
        draft.effects.dedup_by_key(|effect| effect.fact());
        draft.mode.clear();
        draft.mode.extend(&self.modes[mode]);
        for effect in &draft.effects {
            let fact = effect.fact();
            if matches!(roles[fact], Role::Fluent | Role::Mark) && !self.is_bit[fact] {
                draft.mode.retain(|&other| other != fact);
                draft
                    .mode
                    .extend((effect.is_positive() != self.task.initial[fact]).then_some(fact));
            }
        }
        self.count_work(draft.effects.len() * (1 + draft.mode.len()));
        draft.mode.sort_unstable();
        let next_mode = if draft.mode == self.modes[mode] {
            mode
        } else {
            self.mode_id(&draft.mode)
        };
        self.cases.push(Case {
            operator,
            cost: self.task.costs[operator],
            next_mode,
        });
        self.guards.push(draft.guard.iter().copied());
        self.effects.push(
            draft
                .effects
                .iter()
                .copied()
                .filter(|effect| self.is_bit[effect.fact()]),
        );
    }

    pub(super) fn mode_id(&mut self, facts: &[FactId]) -> ModeId {
        if let Some(&known) = self.mode_ids.get(facts) {
            return known;
        }
        let mode = self.modes.add(facts.iter().copied());
        self.mode_ids.insert(facts.into(), mode);
        self.table
            .resize(self.modes.len() * self.graph.arcs.len(), Default::default());
        self.count_work(2 * self.graph.arcs.len());
        mode
    }
}
