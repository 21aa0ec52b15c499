//! Things and lists of them as values of the template engine.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::value::{DynObject, Enumerator, Object, ObjectRepr};
use minijinja::{Error, ErrorKind, Value};

use super::{Datum, Thing, Variables};
use crate::diagnostic::Diagnostic;

#[derive(Debug)]
struct View {
    variables: Arc<Variables>,
    thing: Thing,
}

/// Its items become values only as they are asked for.
#[derive(Debug)]
struct List {
    variables: Arc<Variables>,
    things: Arc<[Thing]>,
}

impl Variables {
    /// The value whose fields are the variables.
    pub fn root(self: &Arc<Self>) -> Value {
        self.value(Datum::Thing(Thing::Board))
    }

    pub(super) fn value(self: &Arc<Self>, datum: Datum) -> Value {
        match datum {
            Datum::Thing(thing) => {
                self.spend(1);
                let variables = self.clone();
                Value::from_object(View { variables, thing })
            }
            Datum::List(things) => {
                let variables = self.clone();
                Value::from_object(List { variables, things })
            }
            Datum::Other(value) => value,
        }
    }

    /// The variables that a thing or a list of things belongs to, with that thing or list.
    pub fn behind(value: &Value) -> Option<(&Arc<Self>, Datum)> {
        if let Some(view) = value.downcast_object_ref::<View>() {
            return Some((&view.variables, Datum::Thing(view.thing)));
        }
        let list = value.downcast_object_ref::<List>()?;
        Some((&list.variables, Datum::List(list.things.clone())))
    }
}

impl Object for View {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, field: &str) -> Option<Value> {
        let error = match (self.variables.field(self.thing, field), self.thing) {
            (Some(datum), _) => return Some(self.variables.value(datum)),
            _ if self.variables.is_spent() => Error::from(ErrorKind::OutOfFuel),
            // The engine asks the board first for its own functions, such as `range`.
            (None, Thing::Board) => return None,
            // An undefined value would pass through filters such as `selectattr` unnoticed.
            (None, thing) => {
                let cause = Diagnostic::unknown("field", field, thing.fields().iter().copied());
                Error::new(ErrorKind::UndefinedError, cause.to_string())
            }
        };
        Some(error.into())
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        let other = other.downcast_ref::<Self>()?;
        Some(match (self.thing, other.thing) {
            (Thing::Place(one), Thing::Place(other)) => (one.y, one.x).cmp(&(other.y, other.x)),
            (one, other) => self.variables.name(one).cmp(&self.variables.name(other)),
        })
    }

    fn render(self: &Arc<Self>, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.variables.name(self.thing))
    }
}

impl Object for List {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let thing = *self.things.get(key.as_usize()?)?;
        Some(self.variables.value(Datum::Thing(thing)))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.things.len())
    }
}
