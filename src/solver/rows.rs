//! A list of lists in two flat arrays.

use std::ops::{Index, Range};

/// Row `i` is `items[starts[i]..starts[i + 1]]`.
#[derive(Clone, Debug)]
pub(crate) struct Rows<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T> Rows<T> {
    pub fn with_capacity(rows: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        Self {
            starts,
            items: Vec::with_capacity(items),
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
    pub fn range(&self, row: usize) -> Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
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

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.items.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}

impl<T: Copy + Default> Rows<T> {
    /// Sorts `(row, item)` pairs into `count` rows, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; count + 2];
        pairs.clone().for_each(|(row, _)| starts[row + 2] += 1);
        (2..starts.len()).for_each(|row| starts[row] += starts[row - 1]);
        let mut items = vec![T::default(); starts[count + 1] as usize];
        pairs.for_each(|(row, item)| {
            items[starts[row + 1] as usize] = item;
            starts[row + 1] += 1;
        });
        starts.pop();
        Self { starts, items }
    }
}

impl<T: Copy> Rows<T> {
    /// For each of `count` keys, the rows that have an item with that key.
    pub fn inverted(&self, count: usize, key: impl Fn(T) -> usize + Copy) -> Rows<u32> {
        let pairs = self
            .iter()
            .zip(0..)
            .flat_map(move |(items, row)| items.iter().map(move |&item| (key(item), row)));
        Rows::grouped(count, pairs)
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.items[self.range(row)]
    }
}
