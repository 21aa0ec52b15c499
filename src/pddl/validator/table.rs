//! The true atoms of one predicate, with an index by argument that follows every change.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::pddl::{ObjectId, Relation};

/// Up to this many rows, reading them all is quicker than keeping an index.
const FEW_ROWS: usize = 8;

/// Finds the rows that have a given object in one column.
#[derive(Clone, Debug, Default)]
struct Column {
    rows: FxHashMap<ObjectId, Vec<u32>>,
    /// By row: where it stands in its list.
    places: Vec<u32>,
}

impl Column {
    /// Adds the next row.
    fn push(&mut self, object: ObjectId) {
        let rows = self.rows.entry(object).or_default();
        rows.push(self.places.len() as u32);
        self.places.push(rows.len() as u32 - 1);
    }

    /// Removes `row`, which has `object`. The last row, which has `moved`, takes its number.
    fn swap_remove(&mut self, row: u32, object: ObjectId, moved: Option<ObjectId>) {
        let rows = self.rows.entry(object).or_default();
        let place = self.places[row as usize];
        rows.swap_remove(place as usize);
        if let Some(&shifted) = rows.get(place as usize) {
            self.places[shifted as usize] = place;
        }
        self.places.swap_remove(row as usize);
        if let Some(moved) = moved {
            self.rows.entry(moved).or_default()[self.places[row as usize] as usize] = row;
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Table<'a> {
    /// The task's own until the first change.
    rows: Cow<'a, Relation>,
    /// Made on first use.
    columns: OnceLock<Arc<Vec<Column>>>,
    /// By row, for a derived predicate: it follows from atoms of lower rank.
    pub ranks: Vec<u64>,
}

impl<'a> Table<'a> {
    pub fn new(rows: &'a Relation) -> Self {
        Self {
            rows: Cow::Borrowed(rows),
            columns: OnceLock::new(),
            ranks: Vec::new(),
        }
    }

    #[inline]
    pub fn rows(&self) -> &Relation {
        &self.rows
    }

    /// Returns whether the atom is new.
    #[inline]
    pub fn insert(&mut self, args: &[ObjectId]) -> bool {
        let (_, is_new) = self.rows.to_mut().insert(args);
        if is_new && let Some(columns) = self.columns.get_mut() {
            Self::index_row(columns, args);
        }
        is_new
    }

    #[inline(never)]
    fn index_row(columns: &mut Arc<Vec<Column>>, args: &[ObjectId]) {
        for (column, &object) in Arc::make_mut(columns).iter_mut().zip(args) {
            column.push(object);
        }
    }

    /// Returns whether the atom was there.
    pub fn remove(&mut self, args: &[ObjectId]) -> bool {
        let Some(row) = self.rows.to_mut().remove(args) else {
            return false;
        };
        if !self.ranks.is_empty() {
            self.ranks.swap_remove(row as usize);
        }
        if let Some(columns) = self.columns.get_mut() {
            let moved = ((row as usize) < self.rows.len()).then(|| self.rows.row(row));
            for (place, column) in Arc::make_mut(columns).iter_mut().enumerate() {
                column.swap_remove(row, args[place], moved.map(|moved| moved[place]));
            }
        }
        true
    }

    /// The rows that agree with a partly bound atom in its most telling column, or `None` for all rows.
    pub fn candidates(&self, args: impl Iterator<Item = ObjectId>) -> Option<&[u32]> {
        if self.rows.len() <= FEW_ROWS {
            return None;
        }
        let bound = args
            .enumerate()
            .filter(|&(_, object)| object != ObjectId::UNBOUND);
        let lists = bound.map(|(place, object)| {
            let column = &self.columns.get_or_init(|| Arc::new(self.index()))[place];
            column.rows.get(&object).map_or(&[][..], Vec::as_slice)
        });
        lists.min_by_key(|rows| rows.len())
    }

    fn index(&self) -> Vec<Column> {
        let mut columns = vec![Column::default(); self.rows.row(0).len()];
        for row in self.rows.rows() {
            for (column, &object) in columns.iter_mut().zip(row) {
                column.push(object);
            }
        }
        columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_follows_inserts_and_removals() {
        let empty = Relation::new(2);
        let mut table = Table::new(&empty);
        for turn in 0..2000_u32 {
            let mixed = turn.wrapping_mul(2_654_435_761) >> 8;
            let args = [ObjectId(mixed % 7), ObjectId(mixed / 7 % 5)];
            if !table.insert(&args) {
                assert!(table.remove(&args));
            }
            if let Some(rows) = table.candidates([ObjectId::UNBOUND, args[1]].into_iter()) {
                let mut rows = rows.to_vec();
                rows.sort_unstable();
                let all = 0..table.rows().len() as u32;
                assert!(
                    all.filter(|&row| table.rows().row(row)[1] == args[1])
                        .eq(rows)
                );
            }
        }
        assert!(table.columns.get().is_some());
    }
}
