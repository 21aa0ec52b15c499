//! Finds the values of variables that make a condition true in a state, without trying every tuple.

use super::ObjectId;
use super::model::{Condition, Junctor, Literal, Role, Term, Variable, values};
use super::state::State;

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
            return self.holds(body, bindings) == wanted && found(bindings);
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
                        self.split(
                            query.clone(),
                            [&pending[..], &[case]].concat(),
                            room / cases.len(),
                            bindings,
                            found,
                        )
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
        let open = || {
            query
                .variables
                .iter()
                .filter(|variable| bindings[variable.slot] == ObjectId::UNBOUND)
        };
        let Some(free) = open().next() else {
            return query
                .parts
                .iter()
                .all(|part| self.holds(part, bindings) == query.wanted)
                && found(bindings);
        };
        let mut objects = &self.task.members(free.kind).list[..];
        let mut source = None;
        let mut fewest = objects.len();
        for part in &query.parts {
            match part {
                Condition::Literal(literal) => {
                    let unbound = values(&literal.terms, bindings)
                        .filter(|&value| value == ObjectId::UNBOUND)
                        .count();
                    if unbound == 0 && self.literal_holds(literal, bindings) != query.wanted {
                        return false;
                    } else if unbound > 0 && literal.positive == query.wanted {
                        let rows = self.candidates(literal, bindings);
                        let tries = rows
                            .map_or(self.atoms[literal.predicate.index()].len(), <[u32]>::len)
                            / unbound.pow(3);
                        if tries <= fewest {
                            source = Some((literal, rows));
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
                            objects = objects
                                .binary_search(&other)
                                .map_or(&[], |place| &objects[place..=place]);
                            source = None;
                            fewest = 0;
                        }
                    }
                }
                _ => {}
            }
        }
        let Some((literal, rows)) = source else {
            let stopped = objects.iter().any(|&object| {
                bindings[free.slot] = object;
                self.answer(query, bindings, found)
            });
            bindings[free.slot] = ObjectId::UNBOUND;
            return stopped;
        };
        let column = |variable: &Variable| {
            literal
                .terms
                .iter()
                .position(|&term| term == Term::Slot(variable.slot as u32))
        };
        let columns: Vec<(Variable, usize)> = open()
            .filter_map(|variable| Some((*variable, column(variable)?)))
            .collect();
        let relation = &self.atoms[literal.predicate.index()];
        let stopped = (0..rows.map_or(relation.len(), <[u32]>::len)).any(|place| {
            let row = relation.row(rows.map_or(place as u32, |rows| rows[place]));
            columns
                .iter()
                .for_each(|&(variable, column)| bindings[variable.slot] = row[column]);
            values(&literal.terms, bindings).eq(row.iter().copied())
                && columns.iter().all(|&(variable, column)| {
                    self.task.members(variable.kind).contains(row[column])
                })
                && self.answer(query, bindings, found)
        });
        columns
            .iter()
            .for_each(|(variable, _)| bindings[variable.slot] = ObjectId::UNBOUND);
        stopped
    }

    /// The rows that agree with a literal in its most telling column, or `None` for all rows.
    fn candidates(&self, literal: &Literal, bindings: &[ObjectId]) -> Option<&[u32]> {
        // Sorting a fluent after every step would cost more than it saves.
        if self.task.domain().role(literal.predicate) == Role::Fluent {
            return None;
        }
        let relation = &self.atoms[literal.predicate.index()];
        let sort = |column: usize| {
            let mut rows: Vec<u32> = (0..relation.len() as u32).collect();
            rows.sort_by_key(|&row| relation.row(row)[column]);
            rows
        };
        let bound = values(&literal.terms, bindings)
            .enumerate()
            .filter(|&(_, value)| value != ObjectId::UNBOUND);
        let runs = bound.map(|(column, value)| {
            let rows = &self.sorted[literal.predicate.index()]
                .get_or_init(|| (0..literal.terms.len()).map(sort).collect())[column];
            let rows = &rows[rows.partition_point(|&row| relation.row(row)[column] < value)..];
            &rows[..rows.partition_point(|&row| relation.row(row)[column] == value)]
        });
        runs.min_by_key(|rows| rows.len())
    }
}
