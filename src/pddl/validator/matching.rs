//! Finds the values of variables that make a condition true in a state, without trying every tuple.

use super::state::State;
use crate::pddl::model::{Condition, Junctor, Literal, Term, Variable, values, with_stack};
use crate::pddl::{ObjectId, Relation};

/// How many cases disjunctions may be split into. Past that they are only tested, once every variable has a value.
const MAX_CASES: usize = 64;

/// Is given each set of bindings that is found, perhaps more than once, and returns whether to stop there.
type Found<'a> = &'a mut dyn FnMut(&[ObjectId]) -> bool;

/// Values are wanted for `variables` under which each of `parts` is `wanted`.
#[derive(Clone)]
struct Query<'a> {
    variables: Vec<Variable>,
    parts: Vec<&'a Condition>,
    wanted: bool,
}

/// Where the values for the next variables come from.
enum Choice<'a> {
    /// The first unbound variable takes each of these.
    Objects(&'a [ObjectId]),
    /// The variables of a literal take the arguments of these of its rows, or of all.
    Atoms(&'a Literal, Option<&'a [u32]>),
}

impl State<'_> {
    /// Finds the values of `variables` for which `body` is `wanted`. Returns whether `found` stopped it.
    #[inline]
    pub fn search(
        &self,
        variables: &[Variable],
        body: &Condition,
        wanted: bool,
        bindings: &mut [ObjectId],
        found: Found,
    ) -> bool {
        if variables.is_empty() {
            return (body.is_true() || self.holds(body, bindings)) == wanted && found(bindings);
        }
        self.split(
            Query {
                variables: variables.to_vec(),
                parts: Vec::new(),
                wanted,
            },
            vec![body],
            MAX_CASES,
            bindings,
            found,
        )
    }

    /// The values of `variables` for which `body` is true, each once.
    pub fn instances(
        &self,
        variables: &[Variable],
        body: &Condition,
        bindings: &mut [ObjectId],
    ) -> Relation {
        let mut instances = Relation::new(variables.len());
        let mut objects = Vec::new();
        self.search(variables, body, true, bindings, &mut |bindings| {
            objects.clear();
            objects.extend(variables.iter().map(|variable| bindings[variable.slot]));
            instances.insert(&objects);
            false
        });
        instances
    }

    /// Adds the `pending` conditions to a query, and answers it once for each of their cases.
    fn split<'a>(
        &self,
        mut query: Query<'a>,
        mut pending: Vec<&'a Condition>,
        mut room: usize,
        bindings: &mut [ObjectId],
        found: Found,
    ) -> bool {
        while let Some(condition) = pending.pop() {
            let needs_all = |junctor: &Junctor| junctor.flipped_if(!query.wanted) == Junctor::All;
            match condition {
                Condition::Junction(junctor, parts) if needs_all(junctor) => {
                    pending.extend(parts.iter().rev())
                }
                Condition::Junction(_, cases) if cases.len() <= room => {
                    return cases.iter().any(|case| {
                        let pending = [&pending[..], &[case]].concat();
                        let room = room / cases.len();
                        with_stack(|| self.split(query.clone(), pending, room, bindings, found))
                    });
                }
                // Witnesses multiply as cases do.
                Condition::Quantified(junctor, witnesses, body)
                    if !needs_all(junctor) && room > MAX_CASES / 8 =>
                {
                    room /= 2;
                    query.variables.extend(witnesses);
                    pending.push(body);
                }
                _ => query.parts.push(condition),
            }
        }
        self.answer(&query, bindings, found)
    }

    /// Binds one variable, or those of one atom, and goes on with the rest.
    fn answer(&self, query: &Query, bindings: &mut [ObjectId], found: Found) -> bool {
        if self.watch.tick() {
            return true;
        }
        let mut variables = query.variables.iter();
        let Some(&free) = variables.find(|variable| bindings[variable.slot] == ObjectId::UNBOUND)
        else {
            let mut parts = query.parts.iter();
            return parts.all(|part| self.holds(part, bindings) == query.wanted) && found(bindings);
        };
        with_stack(|| match self.choose(query, free, bindings) {
            Choice::Objects(objects) => {
                let stopped = objects.iter().any(|&object| {
                    bindings[free.slot] = object;
                    self.answer(query, bindings, found)
                });
                bindings[free.slot] = ObjectId::UNBOUND;
                stopped
            }
            Choice::Atoms(literal, rows) => {
                self.answer_from_atoms(query, literal, rows, bindings, found)
            }
        })
    }

    /// The choice with the fewest values to try.
    fn choose<'a>(
        &'a self,
        query: &Query<'a>,
        free: Variable,
        bindings: &[ObjectId],
    ) -> Choice<'a> {
        let members = &self.task.members(free.kind).list[..];
        let mut choice = Choice::Objects(members);
        let mut fewest = members.len();
        for part in &query.parts {
            match part {
                Condition::Literal(literal) => {
                    let args = values(&literal.terms, bindings);
                    let unbound = args
                        .clone()
                        .filter(|&value| value == ObjectId::UNBOUND)
                        .count();
                    if unbound == 0 && self.literal_holds(literal, bindings) != query.wanted {
                        return Choice::Objects(&[]);
                    } else if unbound > 0 && literal.positive == query.wanted {
                        let table = &self.tables[literal.predicate.index()];
                        let rows = table.candidates(args);
                        // An atom that binds several variables saves the choices for the others.
                        let tries = rows.map_or(table.rows().len(), <[u32]>::len) / unbound.pow(3);
                        if tries <= fewest {
                            choice = Choice::Atoms(literal, rows);
                            fewest = tries;
                        }
                    }
                }
                &&Condition::Equal {
                    terms: [left, right],
                    positive,
                } if positive == query.wanted => {
                    for (own, other) in
                        [(left, right.value(bindings)), (right, left.value(bindings))]
                    {
                        if own == Term::Slot(free.slot as u32) && other != ObjectId::UNBOUND {
                            let place = members.binary_search(&other);
                            choice =
                                Choice::Objects(place.map_or(&[], |place| &members[place..=place]));
                            fewest = 0;
                        }
                    }
                }
                _ => {}
            }
        }
        choice
    }

    fn answer_from_atoms(
        &self,
        query: &Query,
        literal: &Literal,
        rows: Option<&[u32]>,
        bindings: &mut [ObjectId],
        found: Found,
    ) -> bool {
        let column = |variable: &Variable| {
            let slot = Term::Slot(variable.slot as u32);
            literal.terms.iter().position(|&term| term == slot)
        };
        let columns: Vec<(Variable, usize)> = (query.variables.iter())
            .filter(|variable| bindings[variable.slot] == ObjectId::UNBOUND)
            .filter_map(|variable| Some((*variable, column(variable)?)))
            .collect();
        let relation = self.tables[literal.predicate.index()].rows();
        let stopped = (0..rows.map_or(relation.len(), <[u32]>::len)).any(|place| {
            let row = relation.row(rows.map_or(place as u32, |rows| rows[place]));
            for &(variable, column) in &columns {
                bindings[variable.slot] = row[column];
            }
            let is_typed = |&(variable, column): &(Variable, usize)| {
                self.task.members(variable.kind).contains(row[column])
            };
            let fits = values(&literal.terms, bindings).eq(row.iter().copied())
                && columns.iter().all(is_typed);
            if fits {
                self.answer(query, bindings, found)
            } else {
                self.watch.tick()
            }
        });
        for (variable, _) in columns {
            bindings[variable.slot] = ObjectId::UNBOUND;
        }
        stopped
    }
}
