//! Names become numbers once.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// Distinct names, numbered in the order of their arrival and stored end to end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    text: String,
    ranges: Vec<(u32, u32)>,
    table: HashTable<u32>,
}

fn hash(name: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(name);
    hasher.finish()
}

fn bytes(text: &str, (start, end): (u32, u32)) -> &[u8] {
    &text.as_bytes()[start as usize..end as usize]
}

impl Names {
    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn name(&self, id: u32) -> &str {
        let (start, end) = self.ranges[id as usize];
        &self.text[start as usize..end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len() as u32).map(|id| self.name(id))
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<u32> {
        let name = name.as_bytes();
        self.table
            .find(hash(name), |&id| {
                bytes(&self.text, self.ranges[id as usize]) == name
            })
            .copied()
    }

    pub fn reserve(&mut self, more: usize) {
        self.ranges.reserve(more);
        self.table.reserve(more, |&id| {
            hash(bytes(&self.text, self.ranges[id as usize]))
        });
    }

    /// The name's number, and whether it is new.
    pub fn insert(&mut self, name: &str) -> (u32, bool) {
        if let Some(id) = self.get(name) {
            return (id, false);
        }
        let id = self.len() as u32;
        let start = self.text.len() as u32;
        self.text.push_str(name);
        self.ranges.push((start, self.text.len() as u32));
        let rehash = |&id: &u32| hash(bytes(&self.text, self.ranges[id as usize]));
        self.table.insert_unique(hash(name.as_bytes()), id, rehash);
        (id, true)
    }
}
