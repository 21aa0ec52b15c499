//! A condition as text, kept as a tree until it is known what folds away.

use crate::pddl::model::Junctor;

/// A time within a durative action.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
pub(super) enum Moment {
    #[strum(serialize = "at start")]
    Start,
    #[strum(serialize = "over all")]
    Throughout,
    #[strum(serialize = "at end")]
    End,
}

impl Moment {
    /// An effect, with its time if it has one.
    pub fn of(moment: Option<Self>, effect: String) -> String {
        match moment {
            Some(moment) => list(moment.into(), [effect]),
            None => effect,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Formula {
    Atom {
        text: String,
        positive: bool,
    },
    Equal {
        text: String,
        positive: bool,
    },
    Junction(Junctor, Vec<Formula>),
    /// The text is a list of typed variables.
    Quantified(Junctor, String, Box<Formula>),
    Timed(Moment, Box<Formula>),
}

impl Formula {
    pub fn constant(value: bool) -> Self {
        Self::Junction(Junctor::All.flipped_if(!value), Vec::new())
    }

    /// Its truth value, if that is the same in every state.
    pub fn value(&self) -> Option<bool> {
        match self {
            Self::Junction(junctor, parts) if parts.is_empty() => Some(*junctor == Junctor::All),
            _ => None,
        }
    }

    /// Joins the parts, with no needless nesting and no constant left inside.
    pub fn join(junctor: Junctor, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Junction(inner, parts) if inner == junctor => flat.extend(parts),
                decisive if decisive.value().is_some() => return decisive,
                other => flat.push(other),
            }
        }
        if flat.len() == 1 {
            flat.swap_remove(0)
        } else {
            Self::Junction(junctor, flat)
        }
    }

    /// Gives a time to each conjunct that has none.
    pub fn at(self, moment: Moment) -> Self {
        let timed = |part: Self| match part {
            Self::Timed(..) => part,
            _ if part.value().is_some() => part,
            _ => Self::Timed(moment, Box::new(part)),
        };
        Self::join(Junctor::All, self.conjuncts().into_iter().map(timed))
    }

    pub fn conjuncts(self) -> Vec<Self> {
        match self {
            Self::Junction(Junctor::All, parts) => parts,
            other => vec![other],
        }
    }
}

/// Text such as `(move a b)`.
pub(super) fn list<T: AsRef<str>>(head: &str, items: impl IntoIterator<Item = T>) -> String {
    let mut text = format!("({head}");
    for item in items {
        text.extend([" ", item.as_ref()]);
    }
    text + ")"
}

pub(super) fn signed(atom: String, positive: bool) -> String {
    if positive { atom } else { list("not", [atom]) }
}
