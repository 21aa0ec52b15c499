//! A set of tuples of objects.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::ObjectId;

/// Tuples of one length, stored end to end and numbered in the order of their arrival.
#[derive(Clone, Debug)]
pub(crate) struct Relation {
    arity: usize,
    items: Vec<ObjectId>,
    table: HashTable<u32>,
}

fn row_of(items: &[ObjectId], arity: usize, row: u32) -> &[ObjectId] {
    &items[row as usize * arity..][..arity]
}

/// For a few numbers, a loop beats the call to `memcmp` that `==` makes.
fn same(left: &[ObjectId], right: &[ObjectId]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left == right)
}

impl Relation {
    pub fn new(arity: usize) -> Self {
        Self {
            arity,
            items: Vec::new(),
            table: HashTable::new(),
        }
    }

    #[inline]
    pub fn hash(tuple: impl IntoIterator<Item = ObjectId>) -> u64 {
        let mix = |hash: u64, object: ObjectId| {
            (hash + u64::from(object.0)).wrapping_mul(0xf135_7aea_2e62_a9c5)
        };
        tuple
            .into_iter()
            .fold(1, |hash, object| mix(hash >> 1, object))
            .rotate_left(26)
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + self.table.allocation_size()
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[ObjectId] {
        row_of(&self.items, self.arity, row)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[ObjectId]> {
        (0..self.len() as u32).map(|row| self.row(row))
    }

    /// The number of a tuple that is given one object at a time.
    #[inline]
    pub fn find(&self, tuple: impl Iterator<Item = ObjectId> + Clone) -> Option<u32> {
        let matches = |&row: &u32| {
            self.row(row)
                .iter()
                .zip(tuple.clone())
                .all(|(&left, right)| left == right)
        };
        self.table.find(Self::hash(tuple.clone()), matches).copied()
    }

    pub fn contains(&self, tuple: &[ObjectId]) -> bool {
        tuple.len() == self.arity && self.find(tuple.iter().copied()).is_some()
    }

    pub fn reserve(&mut self, more: usize) {
        let Self {
            arity,
            items,
            table,
        } = self;
        items.reserve(more * *arity);
        table.reserve(more, |&row| {
            Self::hash(row_of(items, *arity, row).iter().copied())
        });
    }

    /// The tuple's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, tuple: &[ObjectId]) -> (u32, bool) {
        let next = self.len() as u32;
        let Self {
            arity,
            items,
            table,
        } = self;
        let entry = table.entry(
            Self::hash(tuple.iter().copied()),
            |&row| same(row_of(items, *arity, row), tuple),
            |&row| Self::hash(row_of(items, *arity, row).iter().copied()),
        );
        match entry {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(slot) => {
                slot.insert(next);
                items.extend(tuple.iter().copied());
                (next, true)
            }
        }
    }

    /// The number that the tuple had, if it was there. The last tuple takes that number.
    pub fn remove(&mut self, tuple: &[ObjectId]) -> Option<u32> {
        let Self {
            arity,
            items,
            table,
        } = self;
        let found = table.find_entry(Self::hash(tuple.iter().copied()), |&row| {
            same(row_of(items, *arity, row), tuple)
        });
        let (freed, _) = found.ok()?.remove();
        let last = table.len() as u32;
        let last_hash = Self::hash(row_of(items, *arity, last).iter().copied());
        if let Some(moved) = table.find_mut(last_hash, |&row| row == last) {
            *moved = freed;
            items.copy_within(last as usize * *arity.., freed as usize * *arity);
        }
        items.truncate(last as usize * *arity);
        Some(freed)
    }
}
