//! The parts of a checked domain. Conditions are in negation normal form, and effects are flat.

/// Bounds every recursion over variables.
pub(crate) const MAX_VARIABLES: usize = 1000;

/// Keeps the cost of any plan that fits in memory within 64 bits.
pub(crate) const MAX_COST: f64 = 1e12;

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

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Literal(Literal),
    Equal { terms: [Term; 2], positive: bool },
    Junction(Junctor, Vec<Condition>),
    Quantified(Junctor, Box<[Variable]>, Box<Condition>),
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
            Self::Junction(_, parts) => parts.iter().for_each(|part| part.walk(visit)),
            Self::Quantified(_, _, body) => body.walk(visit),
            Self::Literal(_) | Self::Equal { .. } => {}
        }
    }
}

/// For all values of the variables that meet the condition, the literals become true.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub variables: Vec<Variable>,
    pub condition: Condition,
    pub literals: Vec<Literal>,
}

/// One summand of an action's cost.
#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Number(f64),
    Function(usize, Box<[Term]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub parameters: Vec<Variable>,
    /// The name of the variable in each slot.
    pub slots: Vec<String>,
    pub precondition: Condition,
    pub effects: Vec<Effect>,
    pub cost: Vec<Amount>,
}

/// One way to derive a predicate. The first variables are its arguments, and the others are existential.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub head: PredicateId,
    pub variables: Vec<Variable>,
    pub slots: usize,
    pub body: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// No action changes it.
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
}
