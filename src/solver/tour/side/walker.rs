//! Follows a walk through the [`Machine`], and fills in the actions that a walk need not spell out.
//!
//! - *Chores* are stays that reach a goal and leave the mode alone, such as `eat`. They are done on arrival.
//! - *Bookkeeping* is the stays that make the next step possible, such as turning round or ending a turn. It
//!   is found by iterative deepening when that step is blocked.
//!
//! A step that is still blocked is taken by force, and counted as a fault. So every walk has a score, and
//! local search can cross walks that break the rules. Invariant: a walk with no fault is a plan.

use std::cmp::Reverse;

use super::graph::{ArcId, Graph};
use super::machine::{CaseId, Machine, ModeId, Point, State};
use crate::solver::ids::{IdVec, OperatorId};
use crate::solver::rows::Rows;
use crate::solver::tour::mover::PlaceId;

/// Bookkeeping has at most this many steps, and is sought among at most this many.
const MAX_BOOKKEEPING: usize = 10;
const MAX_TRIES: usize = 80;
/// The work of one step, beyond testing its guards.
const WORK_PER_STEP: usize = 5;

/// An arc, and which of its cases to take if several apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub arc: ArcId,
    /// Counted from 1. With 0, or with too high a number, it is the cheapest of those that reach most goals.
    pub choice: u8,
}

impl From<ArcId> for Step {
    fn from(arc: ArcId) -> Self {
        Self { arc, choice: 0 }
    }
}

/// What bookkeeping is to lead to.
#[derive(Clone, Copy)]
enum Purpose {
    Take(Step),
    /// The goal. On the way there it may also move.
    Finish,
}

pub(super) struct Walker<'a> {
    pub machine: Machine<'a>,
    pub graph: &'a Graph,
    pub state: State,
    /// The stays at each place that may reach a goal.
    chores: Rows<ArcId, PlaceId>,
    /// The operators that were applied since this was last cleared.
    pub plan: Vec<OperatorId>,
    initial: Point,
    /// The points that the bookkeeping in hand has come through.
    passed: Vec<Point>,
    tries_left: usize,
}

impl<'a> Walker<'a> {
    pub fn new(machine: Machine<'a>) -> Self {
        let graph = machine.graph;
        let chores = graph
            .stays
            .items()
            .iter()
            .filter(|&&arc| !graph.goals[arc].is_empty());
        let state = machine.initial_state();
        Self {
            chores: Rows::grouped(
                graph.place_count(),
                chores.map(|&arc| (graph.arcs[arc].from, arc)),
            ),
            initial: state.now,
            state,
            machine,
            graph,
            plan: Vec::new(),
            passed: Vec::new(),
            tries_left: 0,
        }
    }

    /// Goes back to the start, and does the chores there.
    pub fn restart(&mut self) {
        self.state.rewind(self.initial);
        self.plan.clear();
        self.do_chores();
    }

    pub fn is_done(&self) -> bool {
        self.machine.is_goal(&self.state)
    }

    /// Takes a step, by force if need be. A stay that is of no use, or is not possible, is passed over.
    #[inline]
    pub fn advance(&mut self, step: Step) {
        let arc = &self.graph.arcs[step.arc];
        if arc
            .purpose
            .is_some_and(|purpose| self.machine.holds(&self.state, purpose))
        {
            return;
        }
        if !self.take(step) && !self.keep_books(Purpose::Take(step)) {
            let goals = &self.graph.goals[step.arc];
            self.state.now.faults += u32::from(!arc.is_stay() || !goals.is_empty());
            self.state.now.place = arc.to;
            for &goal in goals {
                self.machine
                    .set(&mut self.state, self.machine.mover.roles.goals[goal]);
            }
        }
        self.do_chores();
    }

    /// Takes steps up to the first fault, and says whether there was none.
    pub fn follows(&mut self, steps: &[Step]) -> bool {
        steps.iter().all(|&step| {
            self.advance(step);
            self.state.now.faults == 0
        })
    }

    /// Ends a walk. What is still missing of the goal counts as faults.
    pub fn finish(&mut self) {
        if !self.is_done() && (self.state.now.open_goals > 2 || !self.keep_books(Purpose::Finish)) {
            self.state.now.faults += self.state.now.open_goals.max(1);
        }
    }

    /// Follows a whole walk, and gives its plan if it has no fault.
    pub fn plan_of(&mut self, steps: &[Step]) -> Option<Vec<OperatorId>> {
        self.restart();
        for &step in steps {
            if self.is_done() {
                break;
            }
            self.advance(step);
        }
        self.finish();
        (self.state.now.faults == 0).then(|| self.plan.clone())
    }

    /// The walk that a plan makes, without the stays that would be filled in anyway.
    pub fn steps_of(&mut self, plan: &[OperatorId]) -> Vec<Step> {
        self.restart();
        let mut steps = Vec::new();
        let mut stays = 0;
        let mut before_stays = self.state.now;
        for &operator in plan {
            let Some(arc) = self.graph.arc_of(self.state.now.place, operator) else {
                break;
            };
            let step = Step {
                arc,
                choice: self.choice_of(arc, operator),
            };
            self.advance(step);
            if self.graph.arcs[arc].is_stay() {
                steps.push(step);
                stays += 1;
                continue;
            }
            if stays > 0 {
                let spelled_out = self.state.now;
                let mut kept = 0;
                // The fewest of the stays after which the step comes to the same.
                loop {
                    self.state.rewind(before_stays);
                    for &stay in &steps[steps.len() - stays..][..kept] {
                        self.advance(stay);
                    }
                    self.advance(step);
                    let now = self.state.now;
                    if kept == stays
                        || now.is_like(&spelled_out)
                            && now.cost <= spelled_out.cost
                            && now.faults <= spelled_out.faults
                    {
                        break;
                    }
                    kept = if kept < MAX_BOOKKEEPING {
                        kept + 1
                    } else {
                        stays
                    };
                }
                steps.truncate(steps.len() - stays + kept);
            }
            steps.push(step);
            stays = 0;
            before_stays = self.state.now;
        }
        steps
    }

    /// The [`Step::choice`] that takes an operator now.
    fn choice_of(&mut self, arc: ArcId, operator: OperatorId) -> u8 {
        let mut choices = [0]
            .into_iter()
            .chain((1..=u8::MAX).take(self.graph.operators[arc].len()));
        let fits = |&choice: &u8| {
            let case = self.choose(Step { arc, choice });
            case.is_none_or(|case| self.machine.cases[case].operator == operator)
        };
        choices.find(fits).unwrap_or(0)
    }

    #[inline]
    fn choose(&mut self, step: Step) -> Option<CaseId> {
        let cases = self.machine.cases(self.state.now.mode, step.arc);
        let Self { machine, state, .. } = &*self;
        machine.count_work(WORK_PER_STEP);
        let rank = |case: CaseId| {
            (
                Reverse(machine.gains(state, case)),
                machine.cases[case].cost,
            )
        };
        let mut best = None;
        let applicable = cases.filter(|&case| machine.all_hold(state, &machine.guards[case]));
        for (number, case) in (1..).zip(applicable) {
            if number == u32::from(step.choice) {
                return Some(case);
            }
            if best.is_none_or(|best| rank(case) < rank(best)) {
                best = Some(case);
            }
        }
        best
    }

    #[inline]
    fn take(&mut self, step: Step) -> bool {
        self.choose(step)
            .inspect(|&case| self.apply(step.arc, case))
            .is_some()
    }

    #[inline]
    fn apply(&mut self, arc: ArcId, case: CaseId) {
        self.machine.apply(&mut self.state, arc, case);
        self.plan.push(self.machine.cases[case].operator);
    }

    #[inline]
    fn do_chores(&mut self) {
        let mut left = self.chores.range(self.state.now.place);
        while let Some(index) = left.next() {
            let arc = self.chores.items()[index];
            if let Some(case) = self.choose(arc.into())
                && self.machine.cases[case].next_mode == self.state.now.mode
                && self.machine.gains(&self.state, case) > 0
            {
                self.apply(arc, case);
                // One chore may be what another was waiting for.
                if index - self.chores.range(self.state.now.place).start < MAX_BOOKKEEPING {
                    left = self.chores.range(self.state.now.place);
                }
            }
        }
    }

    /// Takes the fewest stays after which the purpose is met, if there are any.
    fn keep_books(&mut self, purpose: Purpose) -> bool {
        self.tries_left = MAX_TRIES;
        for depth in 1..=MAX_BOOKKEEPING {
            let mut is_cut_off = false;
            if self.descend(purpose, depth, &mut is_cut_off) {
                self.passed.clear();
                return true;
            }
            if !is_cut_off {
                break;
            }
        }
        false
    }

    fn descend(&mut self, purpose: Purpose, depth: usize, is_cut_off: &mut bool) -> bool {
        if depth == 0 {
            *is_cut_off = true;
            return match purpose {
                Purpose::Take(step) => self.take(step),
                Purpose::Finish => self.is_done(),
            };
        }
        let here = self.state.now;
        let graph = self.graph;
        let arcs = match purpose {
            Purpose::Take(_) => &graph.stays[here.place],
            Purpose::Finish => &graph.outgoing[here.place],
        };
        self.passed.push(here);
        for &arc in arcs.iter().take(MAX_TRIES) {
            self.machine.count_work(WORK_PER_STEP);
            for case in self.machine.cases(here.mode, arc) {
                if self.tries_left == 0
                    || !self
                        .machine
                        .all_hold(&self.state, &self.machine.guards[case])
                {
                    continue;
                }
                self.tries_left -= 1;
                self.apply(arc, case);
                let is_new = !self
                    .passed
                    .iter()
                    .any(|point| point.is_like(&self.state.now));
                if is_new && self.descend(purpose, depth - 1, is_cut_off) {
                    return true;
                }
                self.state.rewind(here);
                self.plan.pop();
            }
        }
        self.passed.pop();
        false
    }

    /// Which arcs are events: those that are blocked at first, or that do something special the first time.
    /// They are tried in the initial mode and in one other.
    pub fn events(&mut self, other: ModeId) -> IdVec<ArcId, bool> {
        self.restart();
        let start = self.state.now;
        let graph = self.graph;
        let mut is_event = |id: ArcId| {
            let place = graph.arcs[id].from;
            [start.mode, other].into_iter().any(|mode| {
                let [first, second] = [(); 2].map(|()| {
                    self.state.now.place = place;
                    self.state.now.mode = mode;
                    self.advance(id.into());
                    self.state.now
                });
                self.state.rewind(start);
                first.faults > 0 || first.mode != second.mode
            })
        };
        graph
            .arcs
            .ids()
            .map(|id| !graph.arcs[id].is_stay() && is_event(id))
            .collect()
    }
}
