//! The neighbourhood of local search: changes to a walk that look promising by its length alone.
//!
//! Most are Lin's 2-opt and 3-opt, which cut two or three gaps and join the loose ends in another way:
//!
//! ```text
//! A | B | C | D   ->   A C B D,  A C' B D,  A C B' D,  A B' C' D,  A B' C D      (' is backwards)
//! ```
//!
//! The others add an event, drop one, or make another choice on an arc. None of them knows the task's
//! rules. Only following the new walk shows whether it keeps them.

use arrayvec::ArrayVec;

use super::graph::{ArcId, Graph};
use super::paths::{Care, Paths};
use super::route::Route;
use super::survey::Sights;
use super::walker::Step;
use crate::dice::Dice;
use crate::solver::ids::Id;
use crate::solver::tour::mover::PlaceId;

/// Of this many changes, all but four are by 2-opt or 3-opt.
const KINDS: usize = 24;
/// In usual steps.
const MAX_HANDICAP: f32 = 4.0;
/// The work of ranking a change that is short enough.
const WORK_PER_RANKING: usize = 6;
/// The highest [`Step::choice`] that is tried.
const MAX_CHOICE: usize = 4;

/// One side of a gap: the anchor before it (side 0) or after it (side 1).
#[derive(Clone, Copy, PartialEq)]
struct End {
    gap: usize,
    side: usize,
}

impl End {
    fn opposite(self) -> Self {
        Self {
            gap: self.gap,
            side: 1 - self.side,
        }
    }
}

pub(super) struct Mutator<'a> {
    graph: &'a Graph,
    sights: &'a Sights,
    pub paths: Paths<'a>,
    pub dice: Dice,
    /// The changed walk.
    pub steps: Vec<Step>,
    care: Care,
    options: Vec<End>,
}

impl<'a> Mutator<'a> {
    pub fn new(graph: &'a Graph, sights: &'a Sights, paths: Paths<'a>) -> Self {
        Self {
            graph,
            sights,
            paths,
            dice: Dice::new(0),
            steps: Vec::new(),
            care: Care::Any,
            options: Vec::new(),
        }
    }

    /// Tries to make a changed walk that looks longer by no more than `allowance`.
    pub fn propose(&mut self, route: &Route, allowance: f32) -> Option<()> {
        self.paths.tidy();
        self.steps.clear();
        self.care = [Care::Any, Care::AvoidEvents][self.dice.below(2)];
        match self.dice.below(KINDS) {
            0 | 1 => self.add_event(route, allowance),
            2 => self.drop_event(route),
            3 => self.change_choice(route),
            _ => self.reconnect(route, allowance),
        }
    }

    fn join(&mut self, from: PlaceId, to: PlaceId) -> Option<()> {
        self.paths
            .append(from, to, self.care, &mut self.steps)
            .then_some(())
    }

    fn pick<T: Copy>(dice: &mut Dice, items: &[T]) -> Option<T> {
        items.get(dice.below(items.len())).copied()
    }

    /// A sequential exchange, as Lin and Kernighan's. Distances are taken to be the same both ways.
    fn reconnect(&mut self, route: &Route, allowance: f32) -> Option<()> {
        let gaps = &route.gaps;
        let place = |end: End| gaps[end.gap].places[end.side];
        let first = End {
            gap: self.dice.below(gaps.len()),
            side: self.dice.below(2),
        };
        let tree = self.paths.tree(place(first), Care::Any);
        let distances = self.paths.distances(tree);
        let radius = gaps[first.gap].length + allowance;
        self.options.clear();
        for (index, gap) in gaps.iter().enumerate() {
            let reach = radius + gap.length.min(1.0);
            for side in 0..2 {
                if distances[gap.places[side].index()] <= reach && index != first.gap {
                    self.options.push(End { gap: index, side });
                }
            }
        }
        self.paths.work += gaps.len();
        let second = Self::pick(&mut self.dice, &self.options)?;
        let left =
            radius + gaps[second.gap].length - self.paths.distances(tree)[place(second).index()];

        let loose = [first.opposite(), second.opposite()];
        let one = self.paths.tree(place(loose[0]), Care::Any);
        let other = self.paths.tree(place(loose[1]), Care::Any);
        let one = self.paths.distances(one);
        let other = self.paths.distances(other);
        // The change with the least length plus a random handicap, so that one that breaks the rules is not always it.
        let mut best = None;
        let mut tried = 0;
        let mut least = f32::INFINITY;
        let closing = one[place(loose[1]).index()];
        if first.side == second.side && closing <= left {
            least = closing + MAX_HANDICAP * self.dice.fraction() as f32;
        }
        for (index, gap) in gaps.iter().enumerate() {
            let before = gap.places[0].index();
            let after = gap.places[1].index();
            let added = [
                one[before] + other[after] - gap.length,
                one[after] + other[before] - gap.length,
            ];
            if added[0] > left && added[1] > left || index == first.gap || index == second.gap {
                continue;
            }
            for (side, added) in added.into_iter().enumerate() {
                let third = End { gap: index, side };
                let rank = added + MAX_HANDICAP * self.dice.fraction() as f32;
                tried += 1;
                if added <= left
                    && rank < least
                    && pieces(&[
                        [first, second],
                        [loose[0], third],
                        [loose[1], third.opposite()],
                    ])
                    .len()
                        == 3
                {
                    least = rank;
                    best = Some(third);
                }
            }
        }
        self.paths.work += gaps.len() + WORK_PER_RANKING * tried;
        match best {
            Some(third) => self.assemble(
                route,
                &[
                    [first, second],
                    [loose[0], third],
                    [loose[1], third.opposite()],
                ],
            ),
            None if least.is_finite() => self.assemble(route, &[[first, second], loose]),
            None => None,
        }
    }

    /// Makes the walk in which each pair of ends is joined.
    fn assemble(&mut self, route: &Route, joins: &[[End; 2]]) -> Option<()> {
        let gaps = &route.gaps;
        let pieces = pieces(joins);
        let first = joins.iter().flatten().map(|end| end.gap).min()?;
        self.steps.extend(&route.steps[..gaps[first].steps[0]]);
        let mut here = gaps[first].places[0];
        for (entry, exit) in pieces {
            self.join(here, gaps[entry.gap].places[entry.side])?;
            let from = gaps[entry.gap].steps[entry.side];
            let to = exit.map_or(route.steps.len(), |exit| gaps[exit.gap].steps[exit.side]);
            if entry.side == 1 {
                self.steps.extend(&route.steps[from..to]);
            } else {
                for step in route.steps[to..from].iter().rev() {
                    let arc = self.graph.arcs[step.arc].reverse.get()?;
                    self.steps.push(Step { arc, ..*step });
                }
            }
            here = route.place_at(to);
        }
        Some(())
    }

    /// Takes in an attraction at some gap near it. Half the time, some stay goes in exchange.
    fn add_event(&mut self, route: &Route, allowance: f32) -> Option<()> {
        let id: ArcId = Self::pick(&mut self.dice, &self.sights.attractions)?;
        let arc = self.graph.arcs[id];
        let [to_tail, to_head] = [arc.from, arc.to].map(|place| self.paths.tree(place, Care::Any));
        let [to_tail, to_head] = [to_tail, to_head].map(|tree| self.paths.distances(tree));
        self.options.clear();
        for (index, gap) in route.gaps.iter().enumerate() {
            let added =
                to_tail[gap.places[0].index()] + arc.length + to_head[gap.places[1].index()];
            if added <= gap.length + allowance {
                self.options.push(End {
                    gap: index,
                    side: 0,
                });
            }
        }
        self.paths.work += route.gaps.len();
        let gap = route.gaps[Self::pick(&mut self.dice, &self.options)?.gap];
        self.steps.extend(&route.steps[..gap.steps[0]]);
        self.join(gap.places[0], arc.from)?;
        self.steps.push(id.into());
        self.join(arc.to, gap.places[1])?;
        self.steps.extend(&route.steps[gap.steps[1]..]);
        if self.dice.below(2) == 0 {
            let stays = (0..self.steps.len())
                .filter(|&index| self.graph.arcs[self.steps[index].arc].is_stay());
            self.steps.remove(self.dice.pick(stays)?);
        }
        Some(())
    }

    /// Finds a new path for a gap. If an event follows it, that goes too, with the gaps on both sides.
    fn drop_event(&mut self, route: &Route) -> Option<()> {
        let gaps = &route.gaps;
        let mut first = self.dice.below(gaps.len());
        let mut last = first;
        while gaps[last].precedes_event && self.dice.below(4) > 0 {
            last += 1;
        }
        if first > 0
            && last > first
            && gaps[first - 1].steps[1] == gaps[first].steps[0]
            && self.dice.below(2) == 0
        {
            first -= 1;
        }
        self.steps.extend(&route.steps[..gaps[first].steps[0]]);
        self.join(gaps[first].places[0], gaps[last].places[1])?;
        self.steps.extend(&route.steps[gaps[last].steps[1]..]);
        Some(())
    }

    /// Takes another of a step's operators, or adds a stay at a gap, such as a wait.
    fn change_choice(&mut self, route: &Route) -> Option<()> {
        let choice = self.dice.below(MAX_CHOICE + 1) as u8;
        self.steps.extend(&route.steps);
        if self.dice.below(2) == 0 {
            let gap = Self::pick(&mut self.dice, &route.gaps)?;
            let arc = Self::pick(&mut self.dice, &self.graph.stays[gap.places[0]])?;
            self.steps.insert(gap.steps[0], Step { arc, choice });
        } else {
            let step = self.steps.get_mut(self.dice.below(route.steps.len()))?;
            step.choice = choice;
        }
        Some(())
    }
}

/// The pieces of the walk after its first, in their new order, each as the ends by which it is entered and
/// left. The last has no exit. If there are fewer pieces than joins, the others would form a loop apart.
fn pieces(joins: &[[End; 2]]) -> ArrayVec<(End, Option<End>), 3> {
    let cuts = || joins.iter().flatten().map(|end| end.gap);
    let mut pieces = ArrayVec::new();
    let mut exit = cuts().min().map(|gap| End { gap, side: 0 });
    while let Some(end) = exit
        && let Some(&[one, other]) = joins.iter().find(|join| join.contains(&end))
    {
        let entry = if one == end { other } else { one };
        exit = if entry.side == 1 {
            cuts()
                .filter(|&gap| gap > entry.gap)
                .min()
                .map(|gap| End { gap, side: 0 })
        } else {
            cuts()
                .filter(|&gap| gap < entry.gap)
                .max()
                .map(|gap| End { gap, side: 1 })
        };
        pieces.push((entry, exit));
    }
    pieces
}
