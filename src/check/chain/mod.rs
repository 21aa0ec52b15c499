//! A goal that is out of reach, and the chain of preconditions that keeps it so.
//!
//! From the goal, each link goes back to an action that would achieve a literal, and to a precondition of it that is
//! out of reach too. A run of links with one predicate, such as a walk back along a corridor, is told as one link. So
//! the chain leads to the edge of what can be reached, which is where the fault is.

mod achievers;

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::Subject;
use super::relaxation::{Reachable, classical_part};
use super::usage::Changes;
use crate::diagnostic::{Diagnostic, Kind, Span};
use crate::files::Source;
use crate::pddl::model::{Condition, Junctor, Place, Variable, values, with_stack};
use crate::pddl::{ObjectId, Query, Task};
use crate::solver::Options;
use crate::solver::ground::listing::Atom;

/// How many conditions may be tested in all.
const MOST_TESTS: usize = 5_000_000;
const MATCHING_TIME: Duration = Duration::from_secs(2);
const MOST_LINKS: usize = 12;
const MOST_BLOCKERS_TRIED: usize = 4;

/// An atom, and whether it is wanted true.
type Wanted = (Atom, bool);

/// A literal that is out of reach, and where it is needed.
#[derive(Clone)]
struct Blocker {
    wanted: Wanted,
    place: Place,
}

/// An achiever with every variable bound.
struct Way {
    name: String,
    blockers: Vec<Blocker>,
    /// What else stops it: a cost with no value.
    other_cause: Option<String>,
}

struct Explainer<'a> {
    task: &'a Task,
    /// By action.
    names: Vec<String>,
    reachable: Reachable<'a>,
    query: Query<'a>,
    changes: Changes,
    tests_left: Cell<usize>,
}

pub(super) fn unreachable_goal(
    task: &Task,
    problem: &Source,
    limits: &Options,
) -> Option<Diagnostic> {
    let (part, names) = classical_part(task);
    let explainer = Explainer {
        task: &part,
        names,
        reachable: Reachable::new(&part, limits)?,
        query: Query::new(&part, Instant::now() + MATCHING_TIME),
        changes: Changes::of(Subject {
            domain: part.domain(),
            problem: None,
        }),
        tests_left: Cell::new(MOST_TESTS),
    };
    let mut bindings = vec![ObjectId::UNBOUND; task.goal_slots.len()];
    let mut blockers = Vec::new();
    explainer.can_hold(&task.goal, &mut bindings, &mut blockers);
    let goal = blockers.first()?;
    let mut lines = vec![format!(
        "the goal {} can never hold",
        explainer.text(&goal.wanted)
    )];
    lines.extend(explainer.chain(goal.wanted.clone()));
    let error = problem.error(goal.place.bytes(), lines.join("\n  "), "");
    Some(error.of_kind(Kind::Invalid))
}

impl<'a> Explainer<'a> {
    /// If the condition cannot hold, adds the literals that are to blame. Past the limit, everything can.
    fn can_hold(
        &self,
        condition: &Condition,
        bindings: &mut [ObjectId],
        blockers: &mut Vec<Blocker>,
    ) -> bool {
        if self.tests_left.get() == 0 {
            return true;
        }
        self.tests_left.set(self.tests_left.get() - 1);
        let known = blockers.len();
        let can_hold = with_stack(|| match condition {
            Condition::Literal(literal) => {
                let atom = (
                    literal.predicate,
                    values(&literal.terms, bindings).collect(),
                );
                let can_be = self.reachable.can_be(&atom, literal.positive);
                blockers.push(Blocker {
                    wanted: (atom, literal.positive),
                    place: literal.place,
                });
                can_be
            }
            Condition::Equal { terms, positive } => {
                (terms[0].value(bindings) == terms[1].value(bindings)) == *positive
            }
            Condition::Compare(_) => true,
            Condition::Junction(Junctor::All, parts) => {
                let failing = parts
                    .iter()
                    .filter(|part| !self.can_hold(part, bindings, blockers));
                failing.count() == 0
            }
            Condition::Junction(Junctor::Any, parts) => parts
                .iter()
                .any(|part| self.can_hold(part, bindings, blockers)),
            Condition::Quantified(junctor, variables, body) => {
                self.can_hold_for(*junctor, variables, body, bindings, blockers)
            }
        });
        if can_hold {
            blockers.truncate(known);
        } else {
            // Of `(imply (pill ?c) (visited ?c))`, the part that an action could change tells more.
            blockers[known..].sort_by_key(|blocker| !self.is_changed(&blocker.wanted));
        }
        can_hold
    }

    fn can_hold_for(
        &self,
        junctor: Junctor,
        variables: &[Variable],
        body: &Condition,
        bindings: &mut [ObjectId],
        blockers: &mut Vec<Blocker>,
    ) -> bool {
        let Some((variable, rest)) = variables.split_first() else {
            return self.can_hold(body, bindings, blockers);
        };
        let exists = junctor == Junctor::Any;
        let is_decided = self.task.members(variable.kind).list.iter().any(|&object| {
            bindings[variable.slot] = object;
            let instance =
                with_stack(|| self.can_hold_for(junctor, rest, body, bindings, blockers));
            instance == exists || self.tests_left.get() == 0
        });
        bindings[variable.slot] = ObjectId::UNBOUND;
        is_decided == exists || self.tests_left.get() == 0
    }

    fn is_changed(&self, ((predicate, _), positive): &Wanted) -> bool {
        match positive {
            true => self.changes.added[predicate.index()],
            false => self.changes.deleted[predicate.index()],
        }
    }

    fn chain(&self, mut wanted: Wanted) -> Vec<String> {
        let mut lines = Vec::new();
        let mut seen = FxHashSet::default();
        while lines.len() < MOST_LINKS {
            let Some((edge, way)) = self.edge_of_run(&wanted, &mut seen) else {
                let name = self.task.domain().predicate_name(wanted.0.0);
                let text = self.text(&wanted);
                lines.push(format!(
                    "each way to {text} needs another `{name}` that is out of reach: nothing leads there from the start"
                ));
                break;
            };
            if edge != wanted {
                let (text, edge) = (self.text(&wanted), self.text(&edge));
                lines.push(format!("the way to {text} leads through {edge}"));
            }
            let Some(way) = way else {
                lines.extend(self.dead_end(&edge));
                break;
            };
            let start = format!("{} would come from {}", self.text(&edge), way.name);
            let fresh = way.blockers.iter().filter(|it| !seen.contains(&it.wanted));
            let fresh = (fresh.take(MOST_BLOCKERS_TRIED))
                .min_by_key(|it| (!self.is_changed(&it.wanted), !self.leads_on(it, &seen)));
            let Some(blocker) = fresh.or(way.blockers.first()) else {
                lines.extend(way.other_cause.map(|cause| format!("{start}, but {cause}")));
                break;
            };
            let (needed, line) = (self.text(&blocker.wanted), self.line(blocker.place));
            lines.push(format!("{start}, which needs {needed} ({line})"));
            if fresh.is_none() {
                lines.push(format!(
                    "that is a circle: {needed} has to wait for all this"
                ));
                break;
            }
            wanted = blocker.wanted.clone();
        }
        lines
    }

    /// Whether following a blocker tells something new, and does not just turn back to what has been `seen`.
    fn leads_on(&self, blocker: &Blocker, seen: &FxHashSet<Wanted>) -> bool {
        let mut seen = seen.clone();
        match self.edge_of_run(&blocker.wanted, &mut seen) {
            Some((_, Some(way))) => way.blockers.iter().any(|it| !seen.contains(&it.wanted)),
            Some((_, None)) => true,
            None => false,
        }
    }

    /// Goes back through literals like `start`, to the nearest that is blocked by something else, and gives its best
    /// way. Failing that, gives the nearest that has no way at all.
    fn edge_of_run(
        &self,
        start: &Wanted,
        seen: &mut FxHashSet<Wanted>,
    ) -> Option<(Wanted, Option<Way>)> {
        let is_alike = |blocker: &&Blocker| {
            let ((predicate, _), positive) = &blocker.wanted;
            (*predicate, *positive) == (start.0.0, start.1)
        };
        let mut dead_end = None;
        let mut queue = VecDeque::from([start.clone()]);
        seen.insert(start.clone());
        while let Some(wanted) = queue.pop_front().filter(|_| self.tests_left.get() > 0) {
            let achievers = self.achievers(&wanted).into_iter();
            let ways: Vec<Way> = achievers.flat_map(|it| self.ways(it, &wanted)).collect();
            for blocker in ways.iter().flat_map(|way| &way.blockers).filter(is_alike) {
                if seen.insert(blocker.wanted.clone()) {
                    queue.push_back(blocker.wanted.clone());
                }
            }
            if ways.is_empty() {
                dead_end.get_or_insert((wanted, None));
                continue;
            }
            let leaves_run = |way: &Way| !way.blockers.iter().any(|it| is_alike(&it));
            let ways = ways.into_iter().filter(leaves_run);
            if let Some(way) = ways.min_by_key(|way| way.blockers.len()) {
                return Some((wanted, Some(way)));
            }
        }
        dead_end
    }

    fn text(&self, ((predicate, args), positive): &Wanted) -> String {
        let name = self.task.domain().predicate_name(*predicate);
        let atom = self.task.atom_text(name, args.iter().copied());
        if *positive {
            atom
        } else {
            format!("(not {atom})")
        }
    }

    fn line(&self, place: Place) -> String {
        let source = &self.task.domain().source;
        format!(
            "{}:{}",
            source.name,
            Span::new(&source.text, place.bytes()).line
        )
    }
}
