//! The state space of a ground task: which operators apply, and where they lead. A state has a bit for each
//! fact, and then a word for each numeric variable.

use std::sync::Arc;

use super::bits::{self, all_hold, holds};
use super::pool::{Edge, Pool};
use super::values::Values;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::ground::numeric::ExpressionId;
use crate::solver::ground::{Axiom, GroundTask, Literal};
use crate::solver::ids::{FactId, Id, IdVec, OperatorId};
use crate::solver::rows::Rows;

/// What making a successor takes beside its words, effects and axioms.
const SUCCESSOR_WORK: usize = 10;

/// About what sorting takes for each item.
const SORT_STEPS: usize = 16;

/// A node of a tree of preconditions, laid out depth first.
#[derive(Clone, Copy)]
enum TreeNode {
    /// If the literal is false, skips this many nodes.
    Test(Literal, u32),
    Operator(OperatorId),
}

/// A clone shares the tables, and has its own scratch space.
#[derive(Clone)]
pub(super) struct Space<'a> {
    pub task: &'a GroundTask,
    pub initial: Vec<u64>,
    /// By fact: the tree of the operators whose first precondition it is. The last has those with no positive one.
    trees: Arc<Rows<TreeNode>>,
    /// By derived fact: the axioms of its own layer that need it.
    dependents: Arc<Rows<u32>>,
    /// The axioms that need nothing of their own layer, lowest layer first.
    sources: Arc<[u32]>,
    pending: Vec<FactId>,
    /// Room for a state.
    spare: Vec<u64>,
    /// For each word of facts, the bits that axioms do not set.
    not_derived: Arc<[u64]>,
    values: Option<Arc<Values<'a>>>,
    /// What it takes to make one successor.
    pub step_work: usize,
}

/// Tests that are likely to fail, and that many operators share, come first.
fn trees(task: &GroundTask, budget: &mut Budget) -> Result<Rows<TreeNode>, Exhausted> {
    let mut uses = IdVec::filled(2 * task.fact_count, 0_u32);
    task.preconditions
        .items()
        .iter()
        .for_each(|&literal| uses[literal] += 1);
    let mut tests = task.preconditions.clone();
    for operator in task.operators() {
        budget.tick(SORT_STEPS * tests[operator].len())?;
        tests.row_mut(operator).sort_unstable_by_key(|&literal| {
            (
                !literal.is_positive(),
                task.initial.get(literal.fact()) == Some(&true),
                !uses[literal],
                literal,
            )
        });
    }
    let root = |operator: OperatorId| tests[operator].first().filter(|first| first.is_positive());
    let owners = task.operators().map(|operator| {
        (
            root(operator).map_or(task.fact_count, |root| root.fact().index()),
            operator,
        )
    });
    let mut groups = Rows::grouped(task.fact_count + 1, owners);
    let mut trees = Rows::with_capacity(groups.len(), tests.items().len());
    let mut nodes = Vec::new();
    // Where the tests on the path to the last operator are.
    let mut open = Vec::new();
    for fact in 0..groups.len() {
        let rest = |operator: OperatorId| &tests[operator][usize::from(fact < task.fact_count)..];
        groups.row_mut(fact).sort_by_key(|&operator| rest(operator));
        let mut path: &[Literal] = &[];
        for operator in groups[fact].iter().copied().map(Some).chain([None]) {
            let next = operator.map_or(&[][..], rest);
            budget.tick(SORT_STEPS * (1 + next.len()))?;
            let shared = path
                .iter()
                .zip(next)
                .take_while(|(left, right)| left == right)
                .count();
            for (place, &literal) in open.drain(shared..).zip(&path[shared..]) {
                nodes[place] = TreeNode::Test(literal, (nodes.len() - place - 1) as u32);
            }
            for &literal in &next[shared..] {
                open.push(nodes.len());
                nodes.push(TreeNode::Test(literal, 0));
            }
            nodes.extend(operator.map(TreeNode::Operator));
            path = next;
        }
        trees.push(nodes.drain(..));
    }
    Ok(trees)
}

impl<'a> Space<'a> {
    pub fn new(task: &'a GroundTask, budget: &mut Budget) -> Result<Self, Exhausted> {
        let mut layers = vec![None; task.fact_count - task.basic_count];
        task.axioms
            .iter()
            .for_each(|axiom| layers[axiom.head.index() - task.basic_count] = Some(axiom.layer));
        let own_layer = |index: u32| {
            let axiom = task.axioms[index as usize];
            let layers = &layers;
            let derived = task.conditions[axiom.body]
                .iter()
                .filter_map(|part| task.derived_index(part.fact()));
            derived
                .filter(move |&fact| layers[fact] == Some(axiom.layer))
                .map(move |fact| (fact, index))
        };
        let axioms = 0..task.axioms.len() as u32;
        let mut initial = vec![0; bits::words_for(task.fact_count)];
        task.initial
            .iter()
            .enumerate()
            .for_each(|(fact, &value)| bits::put(&mut initial, fact, value));
        let mut not_derived = vec![u64::MAX; initial.len()];
        for axiom in &task.axioms {
            bits::put(&mut not_derived, axiom.head, false);
        }
        let values = task
            .numeric
            .as_ref()
            .map(|numeric| Values::new(task, numeric));
        if let Some(values) = &values {
            values.start(&mut initial);
        }
        let effects = task.effects.items().len() + task.conditional.items().len();
        let mut space = Self {
            task,
            initial: Vec::new(),
            trees: trees(task, budget)?.into(),
            dependents: Rows::grouped(layers.len(), axioms.clone().flat_map(own_layer)).into(),
            sources: axioms
                .filter(|&index| own_layer(index).next().is_none())
                .collect(),
            pending: Vec::new(),
            spare: initial.clone(),
            step_work: SUCCESSOR_WORK
                + initial.len() / 2
                + effects / task.operator_count().max(1)
                + task.axioms.len()
                + values.as_ref().map_or(0, Values::step_work),
            not_derived: not_derived.into(),
            values: values.map(Arc::new),
        };
        space.derive(&mut initial);
        space.initial = initial;
        Ok(space)
    }

    pub fn words(&self) -> usize {
        self.initial.len()
    }

    pub fn bytes(&self) -> usize {
        self.trees.bytes() + self.dependents.bytes()
    }

    #[inline]
    pub fn is_goal(&self, state: &[u64]) -> bool {
        all_hold(state, &self.task.goal)
    }

    #[inline]
    pub fn is_applicable(&self, state: &[u64], operator: OperatorId) -> bool {
        all_hold(state, &self.task.preconditions[operator]) && self.is_defined(state, operator)
    }

    #[inline]
    fn is_defined(&self, state: &[u64], operator: OperatorId) -> bool {
        self.values
            .as_ref()
            .is_none_or(|values| values.is_defined(state, operator))
    }

    /// The value of one of the task's numeric expressions.
    #[inline]
    pub fn evaluate(&self, state: &[u64], expression: ExpressionId) -> f64 {
        self.values
            .as_ref()
            .map_or(f64::NAN, |values| values.evaluate(state, expression))
    }

    /// What a step adds to a metric that is no sum of fixed costs.
    pub fn charge(&self, state: &[u64], operator: OperatorId) -> f64 {
        self.values
            .as_ref()
            .map_or(0.0, |values| values.charge(state, operator))
    }

    /// What ending in a state adds to such a metric.
    pub fn final_cost(&self, state: &[u64]) -> f64 {
        self.values
            .as_ref()
            .map_or(0.0, |values| values.final_cost(state))
    }

    /// Appends the operators that apply, and returns the work that took.
    pub fn applicable(&self, state: &[u64], operators: &mut Vec<OperatorId>) -> usize {
        let facts = &state[..self.not_derived.len()];
        let mut work = facts.len();
        let start = operators.len();
        let mut walk = |root: usize| {
            let mut nodes = self.trees[root].iter();
            while let Some(&node) = nodes.next() {
                work += 1;
                match node {
                    TreeNode::Operator(operator) => operators.push(operator),
                    TreeNode::Test(literal, _) if holds(state, literal) => {}
                    TreeNode::Test(_, skip) => nodes = nodes.as_slice()[skip as usize..].iter(),
                }
            }
        };
        bits::for_each(facts.iter().copied(), &mut walk);
        walk(self.task.fact_count);
        if self.values.is_some() {
            operators
                .extract_if(start.., |operator| !self.is_defined(state, *operator))
                .for_each(drop);
        }
        work
    }

    #[inline]
    pub fn apply(&mut self, state: &[u64], operator: OperatorId, next: &mut [u64]) {
        let task = self.task;
        let effects = &task.effects[operator];
        let conditional = &task.conditional[operator];
        next.copy_from_slice(state);
        let fire = |next: &mut [u64], positive: bool| {
            for change in conditional
                .iter()
                .filter(|change| change.effect.is_positive() == positive)
            {
                if all_hold(state, &task.conditions[change.condition]) {
                    bits::put(next, change.effect.fact(), positive);
                }
            }
        };
        // In this order an add wins over a delete.
        fire(next, false);
        effects
            .iter()
            .for_each(|effect| bits::put(next, effect.fact(), effect.is_positive()));
        fire(next, true);
        if let Some(values) = &self.values {
            values.apply(state, operator, next);
        }
        if !task.axioms.is_empty() {
            self.derive(next);
        }
    }

    /// Moves a state on by one step.
    #[inline]
    pub fn advance(&mut self, state: &mut Vec<u64>, operator: OperatorId) {
        let mut next = std::mem::take(&mut self.spare);
        self.apply(state, operator, &mut next);
        self.spare = std::mem::replace(state, next);
    }

    /// Writes the state at the end of an edge.
    #[inline]
    pub fn follow(&mut self, pool: &Pool, edge: Option<Edge>, next: &mut [u64]) {
        match edge {
            None => next.copy_from_slice(&self.initial),
            Some(Edge { parent, operator }) => self.apply(pool.state(parent), operator, next),
        }
    }

    fn derive(&mut self, state: &mut [u64]) {
        let task = self.task;
        for (word, kept) in state
            .iter_mut()
            .zip(&*self.not_derived)
            .skip(task.basic_count / 64)
        {
            *word &= kept;
        }
        let fire = |index: u32, state: &mut [u64], pending: &mut Vec<FactId>| {
            let Axiom { head, body, .. } = task.axioms[index as usize];
            if !bits::get(state, head) && all_hold(state, &task.conditions[body]) {
                bits::put(state, head, true);
                pending.push(head);
            }
        };
        for &source in self.sources.iter() {
            fire(source, state, &mut self.pending);
            while let Some(fact) = self.pending.pop() {
                for &dependent in &self.dependents[fact.index() - task.basic_count] {
                    fire(dependent, state, &mut self.pending);
                }
            }
        }
    }
}
