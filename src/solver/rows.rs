//! A list of lists in two flat arrays.

use std::marker::PhantomData;
use std::ops::{Index, Range};

use super::ids::Id;

/// A list of `T` for each key `K`. Row `i` is `items[starts[i]..starts[i + 1]]`.
#[derive(Clone, Debug)]
pub(crate) struct Rows<T, K = usize> {
    starts: Vec<u32>,
    items: Vec<T>,
    key: PhantomData<K>,
}

impl<T, K: Id> Default for Rows<T, K> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T, K: Id> Rows<T, K> {
    pub fn with_capacity(rows: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        Self {
            starts,
            items: Vec::with_capacity(items),
            key: PhantomData,
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items of all rows, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Where a row lies in [`Self::items`].
    #[inline]
    pub fn range(&self, row: K) -> Range<usize> {
        self.starts[row.index()] as usize..self.starts[row.index() + 1] as usize
    }

    pub fn row_mut(&mut self, row: K) -> &mut [T] {
        let range = self.range(row);
        &mut self.items[range]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.starts
            .windows(2)
            .map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }

    #[inline]
    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.starts.push(self.items.len() as u32);
    }

    /// As [`Self::push`], and returns the key of the new row.
    #[inline]
    pub fn add(&mut self, row: impl IntoIterator<Item = T>) -> K {
        self.push(row);
        K::new(self.len() - 1)
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.items.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}

impl<T: Copy + Default, K: Id> Rows<T, K> {
    /// Sorts `(row, item)` pairs into `count` rows, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (K, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; count + 2];
        pairs
            .clone()
            .for_each(|(row, _)| starts[row.index() + 2] += 1);
        (2..starts.len()).for_each(|row| starts[row] += starts[row - 1]);
        let mut items = vec![T::default(); starts[count + 1] as usize];
        pairs.for_each(|(row, item)| {
            let next = &mut starts[row.index() + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self {
            starts,
            items,
            key: PhantomData,
        }
    }
}

impl<T: Id, K: Id + Default> Rows<T, K> {
    /// For each of the first `count` ids, the rows that hold it.
    pub fn inverted(&self, count: usize) -> Rows<K, T> {
        let rows = self.iter().zip(K::range(self.len()));
        let pairs = rows.flat_map(|(items, row)| items.iter().map(move |&item| (item, row)));
        Rows::grouped(count, pairs)
    }
}

impl<T, K: Id> Index<K> for Rows<T, K> {
    type Output = [T];

    #[inline]
    fn index(&self, row: K) -> &[T] {
        &self.items[self.range(row)]
    }
}
