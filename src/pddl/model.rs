//! The parts of a checked domain. Conditions are in negation normal form, and effects are flat.

use std::ops::Range;

use super::numeric::{Assignment, Comparator, Comparison, Expression, Fluent};

/// Bounds every recursion over variables.
pub(crate) const MAX_VARIABLES: usize = 1000;

/// Keeps the cost of any plan that fits in memory within 64 bits.
pub(crate) const MAX_COST: f64 = 1e12;

/// Runs one level of a recursion over a formula, on a new piece of stack if little is left.
#[inline]
pub(crate) fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    // Enough to drop the deepest formula, which cannot ask for more.
    const RESERVE: usize = 256 << 10;
    const PIECE: usize = 4 << 20;
    stacker::maybe_grow(RESERVE, PIECE, level)
}

/// The bytes of its file that something was read from: the problem's for a goal, and the domain's otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub start: u32,
    pub end: u32,
}

impl Place {
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

macro_rules! id {
    ($(#[$doc:meta])* $visibility:vis $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(pub(crate) u32);

        impl $name {
            /// Its place among those of its kind, counted from 0.
            $visibility fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id!(
    /// An object or a constant of a task.
    pub ObjectId
);
id!(
    /// A predicate of a domain.
    pub PredicateId
);
id!(
    /// An action of a domain.
    pub ActionId
);
id!(pub(crate) TypeId);
id!(pub(crate) FunctionId);

impl ObjectId {
    /// The value of a variable that has none yet.
    pub(crate) const UNBOUND: Self = Self(u32::MAX);
}

/// Each variable of an action, rule or goal has its own slot in the bindings. Parameters come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub slot: usize,
    pub kind: TypeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Slot(u32),
    Object(ObjectId),
}

impl Term {
    #[inline]
    pub fn value(self, bindings: &[ObjectId]) -> ObjectId {
        match self {
            Self::Slot(slot) => bindings[slot as usize],
            Self::Object(object) => object,
        }
    }
}

#[inline]
pub(crate) fn values<'a>(
    terms: &'a [Term],
    bindings: &'a [ObjectId],
) -> impl Iterator<Item = ObjectId> + Clone {
    terms.iter().map(|term| term.value(bindings))
}

#[derive(Clone, Debug)]
pub(crate) struct Literal {
    pub predicate: PredicateId,
    pub terms: Box<[Term]>,
    pub positive: bool,
    pub place: Place,
}

/// Joins the parts of a condition, or the instances of a quantified one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Junctor {
    /// `and`, `forall`.
    All,
    /// `or`, `exists`.
    Any,
}

impl Junctor {
    pub fn flipped_if(self, flip: bool) -> Self {
        if (self == Self::All) == flip {
            Self::Any
        } else {
            Self::All
        }
    }
}

#[derive(Debug)]
pub(crate) enum Condition {
    Literal(Literal),
    Equal { terms: [Term; 2], positive: bool },
    Compare(Box<Comparison>),
    Junction(Junctor, Vec<Condition>),
    Quantified(Junctor, Box<[Variable]>, Box<Condition>),
}

impl Clone for Condition {
    fn clone(&self) -> Self {
        match self {
            Self::Literal(literal) => Self::Literal(literal.clone()),
            &Self::Equal { terms, positive } => Self::Equal { terms, positive },
            Self::Compare(comparison) => Self::Compare(comparison.clone()),
            Self::Junction(junctor, parts) => {
                with_stack(|| Self::Junction(*junctor, parts.clone()))
            }
            Self::Quantified(junctor, variables, body) => {
                with_stack(|| Self::Quantified(*junctor, variables.clone(), body.clone()))
            }
        }
    }
}

impl Condition {
    pub const TRUE: Self = Self::Junction(Junctor::All, Vec::new());

    /// Joins the parts, with no needless nesting.
    pub fn join(junctor: Junctor, parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter();
        let mut flat = Vec::with_capacity(parts.size_hint().0);
        for part in parts {
            match part {
                Self::Junction(inner, parts) if inner == junctor => flat.extend(parts),
                other => flat.push(other),
            }
        }
        if flat.len() == 1 {
            flat.swap_remove(0)
        } else {
            Self::Junction(junctor, flat)
        }
    }

    /// Puts a condition under a quantifier, if there are variables.
    pub fn quantify(junctor: Junctor, variables: Vec<Variable>, body: Self) -> Self {
        if variables.is_empty() {
            body
        } else {
            Self::Quantified(junctor, variables.into(), Box::new(body))
        }
    }

    /// The opposite condition, except that a comparison of undefined values stays false.
    pub fn negated(&self) -> Self {
        with_stack(|| match self {
            Self::Literal(literal) => Self::Literal(Literal {
                positive: !literal.positive,
                ..literal.clone()
            }),
            &Self::Equal { terms, positive } => Self::Equal {
                terms,
                positive: !positive,
            },
            Self::Compare(comparison) => {
                let mut comparison = comparison.clone();
                comparison.comparator = comparison.comparator.negated();
                Self::Compare(comparison)
            }
            Self::Junction(junctor, parts) => Self::Junction(
                junctor.flipped_if(true),
                parts.iter().map(Self::negated).collect(),
            ),
            Self::Quantified(junctor, variables, body) => {
                Self::quantify(junctor.flipped_if(true), variables.to_vec(), body.negated())
            }
        })
    }

    /// The condition as a list of parts joined by `junctor`.
    pub fn parts(&self, junctor: Junctor) -> &[Self] {
        match self {
            Self::Junction(own, parts) if *own == junctor => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn is_true(&self) -> bool {
        self.parts(Junctor::All).is_empty()
    }

    /// Visits the condition and everything inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Junction(_, parts) => {
                with_stack(|| parts.iter().for_each(|part| part.walk(visit)))
            }
            Self::Quantified(_, _, body) => with_stack(|| body.walk(visit)),
            Self::Literal(_) | Self::Equal { .. } | Self::Compare(_) => {}
        }
    }

    /// Visits each numeric fluent that it reads.
    pub fn fluents<'a>(&'a self, visit: &mut impl FnMut(&'a Fluent)) {
        self.walk(&mut |part| {
            if let Self::Compare(comparison) = part {
                comparison.fluents(visit);
            }
        });
    }

    /// Whether it has a comparison of numbers.
    pub fn is_numeric(&self) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= matches!(part, Self::Compare(_)));
        found
    }
}

/// For all values of the variables that meet the condition, the literals become true and the assignments are made.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub variables: Vec<Variable>,
    pub condition: Condition,
    pub literals: Vec<Literal>,
    pub assignments: Vec<Assignment>,
}

impl Effect {
    /// An effect that always happens, and so far does nothing.
    pub const EMPTY: Self = Self {
        variables: Vec::new(),
        condition: Condition::TRUE,
        literals: Vec::new(),
        assignments: Vec::new(),
    };

    pub fn is_empty(&self) -> bool {
        self.literals.is_empty() && self.assignments.is_empty()
    }

    pub fn is_conditional(&self) -> bool {
        !self.variables.is_empty() || !self.condition.is_true()
    }
}

/// One summand of an action's cost.
#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Number(f64),
    Function(Fluent),
}

/// For a durative action, `precondition` and `effects` are those at its start.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub parameters: Vec<Variable>,
    /// The name of the variable in each slot.
    pub slots: Vec<String>,
    pub precondition: Condition,
    pub effects: Vec<Effect>,
    /// What it adds to `total-cost`. Empty if the task uses that as more than a sum of fixed costs.
    pub cost: Vec<Amount>,
    pub durative: Option<Box<Durative>>,
    /// That of its name.
    pub place: Place,
}

impl Action {
    /// Every effect, whenever it happens.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let later = self.durative.iter().flat_map(|durative| {
            let delayed = durative.delayed.iter().map(|delayed| &delayed.effect);
            durative.end_effects.iter().chain(delayed)
        });
        self.effects.iter().chain(later)
    }

    /// Every condition, those of the effects included.
    pub fn all_conditions(&self) -> impl Iterator<Item = &Condition> {
        let later = self.durative.iter().flat_map(|durative| {
            let delayed = durative
                .delayed
                .iter()
                .flat_map(|delayed| [&delayed.at_start, &delayed.throughout]);
            [&durative.invariant, &durative.end_condition]
                .into_iter()
                .chain(delayed)
        });
        let of_effects = self.all_effects().map(|effect| &effect.condition);
        [&self.precondition]
            .into_iter()
            .chain(later)
            .chain(of_effects)
    }
}

/// An action with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// What is done.
    pub action: ActionId,
    /// An object for each parameter.
    pub args: Box<[ObjectId]>,
}

/// What a durative action has beside its start.
#[derive(Clone, Debug)]
pub(crate) struct Durative {
    /// All of these must hold.
    pub duration: Vec<DurationBound>,
    /// Holds between the start and the end, but need not hold at either.
    pub invariant: Condition,
    pub end_condition: Condition,
    pub end_effects: Vec<Effect>,
    pub delayed: Vec<Delayed>,
}

/// `(comparator ?duration value)`.
#[derive(Clone, Debug)]
pub(crate) struct DurationBound {
    pub comparator: Comparator,
    pub value: Expression,
    /// Whether the value is computed just before the end, and not just before the start.
    pub at_end: bool,
}

/// An effect at the end that depends on earlier states too. The effect's variables range over all its conditions.
#[derive(Clone, Debug)]
pub(crate) struct Delayed {
    pub at_start: Condition,
    pub throughout: Condition,
    pub effect: Effect,
}

/// A timed initial literal, or a timed value: an effect with no variables that happens whatever the plan does.
#[derive(Clone, Debug)]
pub(crate) struct Timed {
    pub time: f64,
    pub effect: Effect,
}

/// One way to derive a predicate. The first variables are its arguments, and the others are existential.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub head: PredicateId,
    pub variables: Vec<Variable>,
    pub slots: usize,
    pub body: Condition,
    /// That of its head.
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// No action or timed literal changes it.
    Static,
    Fluent,
    /// Computed by rules, after every predicate of a lower layer.
    Derived {
        layer: u32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Predicate {
    pub parameters: Vec<TypeId>,
    pub role: Role,
    /// It stands for an object fluent, whose value is its last argument.
    pub is_function: bool,
    pub place: Place,
}
