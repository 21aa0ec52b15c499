//! A relation that grows, with the indexes that joins ask for.

use std::borrow::Cow;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::pddl::{ObjectId, Relation};

/// Ends a chain of rows.
pub(super) const END: u32 = u32::MAX;

/// Chains together the rows of a relation that agree in some columns.
struct Index {
    columns: Vec<usize>,
    /// The last row of each chain.
    heads: HashTable<u32>,
    /// By row.
    earlier: Vec<u32>,
}

pub(super) struct Table<'a> {
    pub rows: Cow<'a, Relation>,
    /// Joins see only the rows below this.
    pub visible: u32,
    indexes: Vec<Index>,
}

impl<'a> Table<'a> {
    pub fn new(rows: Cow<'a, Relation>) -> Self {
        Self {
            visible: rows.len() as u32,
            rows,
            indexes: Vec::new(),
        }
    }

    pub fn index_on(&mut self, columns: Vec<usize>) -> usize {
        self.indexes
            .iter()
            .position(|index| index.columns == columns)
            .unwrap_or_else(|| {
                let rows = self.rows.len();
                self.indexes.push(Index {
                    columns,
                    heads: HashTable::with_capacity(rows),
                    earlier: Vec::with_capacity(rows),
                });
                self.indexes.len() - 1
            })
    }

    /// The row before this one in its chain.
    #[inline]
    pub fn earlier(&self, index: usize, row: u32) -> u32 {
        self.indexes[index].earlier[row as usize]
    }

    /// The last visible row with this key.
    #[inline]
    pub fn chain(&mut self, index: usize, key: impl Iterator<Item = ObjectId> + Clone) -> u32 {
        let Index {
            columns,
            heads,
            earlier,
        } = &mut self.indexes[index];
        let rows = &*self.rows;
        let key_of = |row: u32| {
            let row = rows.row(row);
            columns.iter().map(move |&column| row[column])
        };
        for row in earlier.len() as u32..self.visible {
            let same_key = |&head: &u32| key_of(head).eq(key_of(row));
            match heads.entry(Relation::hash(key_of(row)), same_key, |&head| {
                Relation::hash(key_of(head))
            }) {
                Entry::Occupied(mut head) => earlier.push(std::mem::replace(head.get_mut(), row)),
                Entry::Vacant(slot) => {
                    slot.insert(row);
                    earlier.push(END);
                }
            }
        }
        heads
            .find(Relation::hash(key.clone()), |&head| {
                key_of(head).eq(key.clone())
            })
            .map_or(END, |&head| head)
    }
}
