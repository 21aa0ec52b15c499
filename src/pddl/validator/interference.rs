//! Whether things that happen at once could be affected by their order.
//!
//! They interfere if one changes an atom or a fluent that another reads, if one adds an atom that another deletes, or
//! if both change one fluent and not only by `increase` and `decrease`. As in VAL, a condition reads everything that
//! it mentions, and the condition of an effect counts only if the effect happens.

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::Changes;
use super::table::Table;
use crate::pddl::reads::{Access, Argument, Reads, Symbol};
use crate::pddl::{ObjectId, Relation, Task};

/// Who changes one atom or fluent. Two events are enough to find one that is not the reader.
struct Writers {
    kind: Access,
    first: usize,
    second: Option<usize>,
}

impl Writers {
    fn other_than(&self, event: usize) -> Option<usize> {
        if self.first == event {
            self.second
        } else {
            Some(self.first)
        }
    }
}

/// Two events that interfere, by their places in the list, and the atom or fluent that they meet on.
pub(super) struct Conflict {
    pub events: [usize; 2],
    pub subject: String,
}

pub(super) fn find_conflict(task: &Task, events: &[(Reads, Changes)]) -> Option<Conflict> {
    let conflict = |events, symbol, args: &[ObjectId]| {
        let name = match symbol {
            Symbol::Predicate(predicate) => task.domain().predicate_name(predicate),
            Symbol::Function(function) => task.domain().function_name(function),
        };
        let subject = task.atom_text(name, args.iter().copied());
        Some(Conflict { events, subject })
    };
    // For each symbol: the arguments for which it is changed, and by row who changes it.
    let mut written: FxHashMap<Symbol, (Relation, Vec<Writers>)> = FxHashMap::default();
    for (event, (_, changes)) in events.iter().enumerate() {
        for (symbol, args, kind) in writes(changes) {
            let (rows, writers) = written
                .entry(symbol)
                .or_insert_with(|| (Relation::new(args.len()), Vec::new()));
            let (row, _) = rows.insert(args);
            match writers.get_mut(row as usize) {
                None => writers.push(Writers {
                    kind,
                    first: event,
                    second: None,
                }),
                Some(earlier) if earlier.first == event => {}
                Some(earlier) if earlier.kind.goes_with(kind) => earlier.second = Some(event),
                Some(earlier) => return conflict([earlier.first, event], symbol, args),
            }
        }
    }
    let tables: FxHashMap<Symbol, (Table, &[Writers])> = (written.iter())
        .map(|(&symbol, (rows, writers))| (symbol, (Table::new(rows), &writers[..])))
        .collect();
    for (event, (reads, _)) in events.iter().enumerate() {
        for (symbol, pattern) in &reads.patterns {
            let Some((table, writers)) = tables.get(symbol) else {
                continue;
            };
            for row in matching_rows(task, table, pattern) {
                if let Some(writer) = writers[row as usize].other_than(event) {
                    return conflict([event, writer], *symbol, table.rows().row(row));
                }
            }
        }
    }
    None
}

fn writes(changes: &Changes) -> Vec<(Symbol, &[ObjectId], Access)> {
    let added: FxHashSet<_> = changes.added.iter().collect();
    let adds = changes.added.iter().map(|atom| (atom, Access::Add));
    let deletes = changes.deleted.iter().filter(|atom| !added.contains(atom));
    let atoms = adds.chain(deletes.map(|atom| (atom, Access::Delete)));
    let atoms = atoms.map(|((predicate, args), kind)| (Symbol::Predicate(predicate), args, kind));
    let fluents = changes.numeric.iter().map(|change| {
        let (function, args) = &change.fluent;
        let kind = Access::of(change.update);
        (Symbol::Function(*function), &args[..], kind)
    });
    atoms.chain(fluents).collect()
}

fn matching_rows<'a>(
    task: &'a Task,
    table: &'a Table,
    pattern: &'a [Argument],
) -> Box<dyn Iterator<Item = u32> + 'a> {
    let objects = pattern.iter().map(|&argument| match argument {
        Argument::Object(object) => object,
        Argument::Any(_) => ObjectId::UNBOUND,
    });
    if objects.clone().all(|object| object != ObjectId::UNBOUND) {
        return Box::new(table.rows().find(objects).into_iter());
    }
    let fits = move |&row: &u32| {
        pattern
            .iter()
            .zip(table.rows().row(row))
            .all(|(&argument, &object)| match argument {
                Argument::Object(own) => own == object,
                Argument::Any(kind) => task.members(kind).contains(object),
            })
    };
    match table.candidates(objects) {
        Some(rows) => Box::new(rows.iter().copied().filter(fits)),
        None => Box::new((0..table.rows().len() as u32).filter(fits)),
    }
}
