//! Lists every short walk of a model by brute force, with an interpreter that shares nothing with pacplan's.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::{Tree, typed};

/// Enough to cross the longest board and come back.
const MOVES: usize = 10;

type Atom<'a> = Vec<&'a str>;
type State<'a> = BTreeSet<Atom<'a>>;
type Bindings<'a> = Vec<(&'a str, &'a str)>;
/// Where a step takes Pac-Man, if anywhere, its cost, and the next state's number.
type Transition<'a> = (Option<&'a str>, u32, usize);
/// The least cost of each state that a walk can end in.
type Ends = BTreeMap<usize, u32>;

struct Model<'a> {
    domain: &'a Tree,
    goal: &'a Tree,
    objects: Vec<(&'a str, &'a str)>,
    has_metric: bool,
    states: Vec<State<'a>>,
    numbers: BTreeMap<State<'a>, usize>,
    transitions: BTreeMap<usize, Vec<Transition<'a>>>,
}

#[derive(Default)]
struct Changes<'a> {
    added: State<'a>,
    deleted: State<'a>,
    cost: u32,
}

/// Whether two domains allow the same walks of up to `MOVES` moves on a problem, at the same costs, with the same
/// ones at the goal.
pub fn behave_alike(domains: [&Tree; 2], problem: &Tree) -> bool {
    let mut models = domains.map(|domain| Model::new(domain, problem));
    let start = [0, 1].map(|side| models[side].with_bookkeeping(Ends::from([(0, 0)])));
    let mut layer = BTreeSet::from([start]);
    for _ in 0..=MOVES {
        let mut next = BTreeSet::new();
        for ends in layer {
            let [one, other] = [0, 1].map(|side| models[side].costs(&ends[side]));
            let [ones, mut others] = [0, 1].map(|side| models[side].moves(&ends[side]));
            if one != other || !ones.keys().eq(others.keys()) {
                return false;
            }
            for (tile, ends) in ones {
                next.insert([ends, others.remove(tile).unwrap()]);
            }
        }
        layer = next;
    }
    true
}

fn atom<'a>(tree: &'a Tree, bindings: &Bindings<'a>) -> Atom<'a> {
    let value = |item: &'a Tree| {
        let bound = bindings.iter().rfind(|(name, _)| *name == item.word());
        bound.map_or(item.word(), |&(_, object)| object)
    };
    tree.items().iter().map(value).collect()
}

impl<'a> Model<'a> {
    fn new(domain: &'a Tree, problem: &'a Tree) -> Self {
        let facts = problem.section(":init").iter();
        let facts = facts.filter(|fact| fact.head() != "=");
        let start: State = facts.map(|fact| atom(fact, &Vec::new())).collect();
        let objects = [domain.section(":constants"), problem.section(":objects")];
        Self {
            domain,
            goal: &problem.section(":goal")[0],
            objects: objects.into_iter().flat_map(typed).collect(),
            has_metric: !problem.section(":metric").is_empty(),
            states: vec![start.clone()],
            numbers: BTreeMap::from([(start, 0)]),
            transitions: BTreeMap::new(),
        }
    }

    /// The least cost of a walk, and its least cost with the goal true.
    fn costs(&self, ends: &Ends) -> [Option<u32>; 2] {
        let is_goal = |state: usize| self.holds(self.goal, &self.states[state], &Vec::new());
        let at_goal = ends.iter().filter(|&(&state, _)| is_goal(state));
        [ends.values().min(), at_goal.map(|(_, cost)| cost).min()].map(Option::<&u32>::copied)
    }

    fn moves(&mut self, ends: &Ends) -> BTreeMap<&'a str, Ends> {
        let mut moves: BTreeMap<&str, Ends> = BTreeMap::new();
        for (&state, &paid) in ends {
            for (tile, cost, next) in self.transitions(state) {
                let Some(tile) = tile else { continue };
                let least = moves
                    .entry(tile)
                    .or_default()
                    .entry(next)
                    .or_insert(u32::MAX);
                *least = (paid + cost).min(*least);
            }
        }
        let closed = |(tile, ends)| (tile, self.with_bookkeeping(ends));
        moves.into_iter().map(closed).collect()
    }

    fn with_bookkeeping(&mut self, mut ends: Ends) -> Ends {
        let mut pending: Vec<usize> = ends.keys().copied().collect();
        while let Some(state) = pending.pop() {
            for (tile, cost, next) in self.transitions(state) {
                let cost = ends[&state] + cost;
                if tile.is_none() && ends.get(&next).is_none_or(|&known| cost < known) {
                    ends.insert(next, cost);
                    pending.push(next);
                }
            }
        }
        ends
    }

    fn transitions(&mut self, number: usize) -> Vec<Transition<'a>> {
        if let Some(known) = self.transitions.get(&number) {
            return known.clone();
        }
        let state = self.states[number].clone();
        let mut found = Vec::new();
        for action in self
            .domain
            .items()
            .iter()
            .filter(|it| it.head() == ":action")
        {
            let [_, _, _, parameters, _, precondition, _, effect] = action.items() else {
                panic!("{action} lacks a part");
            };
            assert_eq!(precondition.head(), "and");
            // Only to save time: a part of the precondition rules bindings out as soon as it has its variables.
            let may_hold = |bindings: &Bindings<'a>| {
                let is_bound = |word: &str| bindings.iter().any(|(name, _)| *name == word);
                let is_ready = |part: &&Tree| part.rest().iter().all(|it| is_bound(it.word()));
                let mut ready = precondition.rest().iter().filter(is_ready);
                ready.all(|part| self.holds(part, &state, bindings))
            };
            for bindings in self.instances(parameters, &Vec::new(), &may_hold) {
                if !self.holds(precondition, &state, &bindings) {
                    continue;
                }
                let mut changes = Changes::default();
                self.collect(effect, &state, &bindings, &mut changes);
                let mut new = changes.added.difference(&state);
                let tile = new.find(|atom| atom[0] == "at").map(|atom| atom[1]);
                let moves = u32::from(tile.is_some());
                let cost = if self.has_metric { changes.cost } else { moves };
                let next = &(&state - &changes.deleted) | &changes.added;
                let next = *self.numbers.entry(next).or_insert_with_key(|next| {
                    self.states.push(next.clone());
                    self.states.len() - 1
                });
                found.push((tile, cost, next));
            }
        }
        self.transitions.insert(number, found.clone());
        found
    }

    fn instances(
        &self,
        variables: &'a Tree,
        outer: &Bindings<'a>,
        keep: &dyn Fn(&Bindings<'a>) -> bool,
    ) -> Vec<Bindings<'a>> {
        let mut all = vec![outer.clone()];
        for (name, kind) in typed(variables.items()) {
            let objects = || self.objects.iter().filter(move |object| object.1 == kind);
            let extended = |bindings: Bindings<'a>| {
                objects().map(move |object| [&bindings[..], &[(name, object.0)]].concat())
            };
            all = all.into_iter().flat_map(extended).filter(keep).collect();
        }
        all
    }

    fn holds(&self, tree: &'a Tree, state: &State<'a>, bindings: &Bindings<'a>) -> bool {
        let holds = |part| self.holds(part, state, bindings);
        match (tree.head(), tree.rest()) {
            ("and", parts) => parts.iter().all(holds),
            ("or", parts) => parts.iter().any(holds),
            ("not", [part]) => !holds(part),
            ("imply", [premise, conclusion]) => !holds(premise) || holds(conclusion),
            ("exists", [variables, body]) => {
                (self.instances(variables, bindings, &|_| true).iter())
                    .any(|bindings| self.holds(body, state, bindings))
            }
            _ => state.contains(&atom(tree, bindings)),
        }
    }

    fn collect(
        &self,
        tree: &'a Tree,
        state: &State<'a>,
        bindings: &Bindings<'a>,
        changes: &mut Changes<'a>,
    ) {
        match (tree.head(), tree.rest()) {
            ("and", parts) => {
                for part in parts {
                    self.collect(part, state, bindings, changes);
                }
            }
            ("when", [condition, effect]) => {
                if self.holds(condition, state, bindings) {
                    self.collect(effect, state, bindings, changes);
                }
            }
            ("forall", [variables, effect]) => {
                for bindings in self.instances(variables, bindings, &|_| true) {
                    self.collect(effect, state, &bindings, changes);
                }
            }
            ("increase", [_, amount]) => changes.cost += amount.word().parse::<u32>().unwrap(),
            ("not", [deleted]) => _ = changes.deleted.insert(atom(deleted, bindings)),
            _ => _ = changes.added.insert(atom(tree, bindings)),
        }
    }
}
