//! A set of tuples of objects.

use hashbrown::HashTable;

use super::ObjectId;

/// Most predicates have one argument, and a lone object is looked up in an array. That may reach to the number of an
/// object below this, or below so many places for each row. So many predicates and many objects do not take the
/// product of the two.
const ALWAYS_DIRECT: usize = 1 << 10;
const PLACES_PER_ROW: usize = 8;
const FIRST_PLACES: usize = 1 << 8;
const NO_ROW: u32 = u32::MAX;

/// Each growth of a hash table hashes all rows again, so one below this size grows in fewer and larger steps.
const SMALL_TABLE: usize = 1 << 9;
const SMALL_GROWTH: usize = 7;

/// Tuples of one length, stored end to end and numbered in the order of their arrival.
#[derive(Clone, Debug)]
pub(crate) struct Relation {
    arity: usize,
    items: Vec<ObjectId>,
    len: u32,
    /// By object, the rows of the lone objects within its reach.
    direct: Vec<u32>,
    /// For all other tuples.
    table: HashTable<u32>,
}

/// Where a tuple belongs in the array of `direct` rows, if it does.
#[inline]
fn direct_place(direct: &[u32], tuple: &[ObjectId]) -> Option<usize> {
    match tuple {
        [object] if object.index() < direct.len() => Some(object.index()),
        _ => None,
    }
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
            len: 0,
            direct: Vec::new(),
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
        self.len as usize
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.direct[..]) + self.table.allocation_size()
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[ObjectId] {
        row_of(&self.items, self.arity, row)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[ObjectId]> {
        (0..self.len() as u32).map(|row| self.row(row))
    }

    /// The number of a tuple that is given one object at a time.
    #[inline(always)]
    pub fn find(&self, tuple: impl Iterator<Item = ObjectId> + Clone) -> Option<u32> {
        // The array is empty unless the tuples are lone objects.
        if let Some(first) = tuple.clone().next()
            && let Some(&row) = self.direct.get(first.index())
        {
            return (row != NO_ROW).then_some(row);
        }
        self.find_hashed(tuple)
    }

    #[inline(never)]
    fn find_hashed(&self, tuple: impl Iterator<Item = ObjectId> + Clone) -> Option<u32> {
        let matches = |&row: &u32| {
            self.row(row)
                .iter()
                .zip(tuple.clone())
                .all(|(&left, right)| left == right)
        };
        self.table.find(Self::hash(tuple.clone()), matches).copied()
    }

    #[inline]
    pub fn contains(&self, tuple: &[ObjectId]) -> bool {
        tuple.len() == self.arity && self.find(tuple.iter().copied()).is_some()
    }

    pub fn reserve(&mut self, more: usize) {
        self.items.reserve(more * self.arity);
        if self.arity != 1 {
            self.reserve_hashed(more);
        }
    }

    fn reserve_hashed(&mut self, more: usize) {
        let hash = |&row: &u32| Self::hash(row_of(&self.items, self.arity, row).iter().copied());
        self.table.reserve(more, hash);
    }

    /// The tuple's number, and whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, tuple: &[ObjectId]) -> (u32, bool) {
        let Some(place) = direct_place(&self.direct, tuple) else {
            return self.insert_beyond_reach(tuple);
        };
        let is_new = self.direct[place] == NO_ROW;
        if is_new {
            self.direct[place] = self.len;
            self.len += 1;
            self.items.push(tuple[0]);
        }
        (self.direct[place], is_new)
    }

    #[inline(never)]
    fn insert_beyond_reach(&mut self, tuple: &[ObjectId]) -> (u32, bool) {
        if let &[object] = tuple
            && object.index() < ALWAYS_DIRECT.max(PLACES_PER_ROW * self.len())
        {
            self.reach_for(object);
            return self.insert(tuple);
        }
        let row = self.enter_hashed(tuple);
        let is_new = row == self.len;
        if is_new {
            self.len += 1;
            // For a few numbers, this beats a call to `memcpy`.
            tuple.iter().for_each(|&object| self.items.push(object));
        }
        (row, is_new)
    }

    /// Makes the array reach an object, and moves rows into it from the table.
    #[cold]
    fn reach_for(&mut self, object: ObjectId) {
        self.items.reserve(FIRST_PLACES / 2);
        let size = (object.index() + 1).next_power_of_two().max(FIRST_PLACES);
        self.direct.resize(size, NO_ROW);
        self.table.retain(|&mut row| {
            let place = self.direct.get_mut(self.items[row as usize].index());
            place.map(|place| *place = row).is_none()
        });
    }

    /// The row of a tuple. A new one gets the next number.
    #[inline]
    fn enter_hashed(&mut self, tuple: &[ObjectId]) -> u32 {
        let size = self.table.len();
        if size == self.table.capacity() && size < SMALL_TABLE {
            let more = SMALL_GROWTH * size.max(SMALL_GROWTH);
            self.items.reserve(more * self.arity);
            self.reserve_hashed(more);
        }
        let row_of = |row: u32| row_of(&self.items, self.arity, row);
        let entry = self.table.entry(
            Self::hash(tuple.iter().copied()),
            |&row| same(row_of(row), tuple),
            |&row| Self::hash(row_of(row).iter().copied()),
        );
        *entry.or_insert(self.len).get()
    }

    /// The number that the tuple had, if it was there. The last tuple takes that number.
    #[inline]
    pub fn remove(&mut self, tuple: &[ObjectId]) -> Option<u32> {
        let Self {
            arity,
            items,
            len,
            direct,
            table,
        } = self;
        let freed = match direct_place(direct, tuple) {
            Some(place) if direct[place] == NO_ROW => return None,
            Some(place) => std::mem::replace(&mut direct[place], NO_ROW),
            None => {
                let is_it = |&row: &u32| same(row_of(items, *arity, row), tuple);
                let found = table.find_entry(Self::hash(tuple.iter().copied()), is_it);
                found.ok()?.remove().0
            }
        };
        *len -= 1;
        let last = *len;
        if freed != last {
            let moved = row_of(items, *arity, last);
            let number = match direct_place(direct, moved) {
                Some(place) => direct.get_mut(place),
                None => table.find_mut(Self::hash(moved.iter().copied()), |&row| row == last),
            };
            *number.expect("every row can be found") = freed;
            items.copy_within(last as usize * *arity.., freed as usize * *arity);
        }
        items.truncate(last as usize * *arity);
        Some(freed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relation_agrees_with_a_plain_list() {
        for arity in 0..3 {
            let mut relation = Relation::new(arity);
            let mut list: Vec<Vec<ObjectId>> = Vec::new();
            for turn in 0..3000_u32 {
                let mixed = turn.wrapping_mul(2_654_435_761) >> 8;
                // Lone objects start in the table, and move to the array as it fills.
                let objects = [mixed % 701 * 7, mixed / 701 % 2].map(ObjectId);
                let tuple = &objects[..arity];
                let known = list.iter().position(|row| row == tuple);
                let number = known.map(|row| row as u32);
                assert_eq!(relation.find(tuple.iter().copied()), number);
                if turn % 3 == 0 {
                    assert_eq!(relation.remove(tuple), number);
                    known.map(|row| list.swap_remove(row));
                } else {
                    let row = number.unwrap_or(list.len() as u32);
                    assert_eq!(relation.insert(tuple), (row, known.is_none()));
                    list.extend(known.is_none().then(|| tuple.to_vec()));
                }
                assert!(relation.rows().eq(&list));
            }
        }
    }
}
