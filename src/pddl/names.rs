//! Names become numbers once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Distinct names, numbered in the order of their arrival and stored end to end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    text: String,
    ranges: Vec<(u32, u32)>,
    /// With its key at hand, finding a short name reads no other memory.
    table: HashTable<(Key, u32)>,
}

/// Most names fit into a word. The highest byte says what the key holds: below 8 it is the length of a shorter name, up
/// to 127 it is the last of a name's eight bytes, and above that the key is only a hash.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Key(u64);

impl Key {
    const LONG: u64 = 1 << 63;

    #[inline(always)]
    fn of(name: &[u8]) -> Self {
        if let Ok(bytes @ [.., 8..128]) = <[u8; 8]>::try_from(name) {
            return Self(u64::from_le_bytes(bytes));
        }
        let length = name.len();
        let byte = |place: usize| u64::from(name[place]);
        // The pieces overlap, and together have every byte.
        let letters = match (name.first_chunk(), name.last_chunk()) {
            _ if length > 7 => return Self::of_long(name),
            (Some(&first), Some(&last)) => {
                let [first, last] = [first, last].map(u32::from_le_bytes).map(u64::from);
                first | last << (8 * (length - 4))
            }
            _ if length > 0 => byte(0) | byte(length / 2) << 8 | byte(length - 1) << 16,
            _ => 0,
        };
        Self(letters | (length as u64) << 56)
    }

    #[inline(never)]
    fn of_long(name: &[u8]) -> Self {
        Self(FxBuildHasher.hash_one(name) | Self::LONG)
    }

    fn is_whole_name(self) -> bool {
        self.0 & Self::LONG == 0
    }

    fn hash(self) -> u64 {
        // The high bytes differ most between names, and must reach the low bits too.
        FxBuildHasher.hash_one(self.0 ^ self.0 >> 29)
    }
}

impl Names {
    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    #[inline]
    pub fn name(&self, id: u32) -> &str {
        let (start, end) = self.ranges[id as usize];
        &self.text[start as usize..end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len() as u32).map(|id| self.name(id))
    }

    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<u32> {
        self.find(Key::of(name.as_bytes()), name)
    }

    #[inline(always)]
    fn find(&self, key: Key, name: &str) -> Option<u32> {
        if !key.is_whole_name() {
            return self.find_long(key, name);
        }
        let found = self.table.find(key.hash(), |&(known, _)| known == key);
        found.map(|&(_, id)| id)
    }

    #[inline(never)]
    fn find_long(&self, key: Key, name: &str) -> Option<u32> {
        let is_it = |&(known, id): &(Key, u32)| known == key && self.name(id) == name;
        self.table.find(key.hash(), is_it).map(|&(_, id)| id)
    }

    pub fn reserve(&mut self, more: usize) {
        self.text.reserve(more * size_of::<Key>());
        self.ranges.reserve(more);
        self.table.reserve(more, |(key, _)| key.hash());
    }

    /// The name's number, and whether it is new.
    pub fn insert(&mut self, name: &str) -> (u32, bool) {
        let key = Key::of(name.as_bytes());
        if let Some(id) = self.find(key, name) {
            return (id, false);
        }
        let id = self.len() as u32;
        let start = self.text.len() as u32;
        self.text.push_str(name);
        self.ranges.push((start, self.text.len() as u32));
        self.table
            .insert_unique(key.hash(), (key, id), |(key, _)| key.hash());
        (id, true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_and_the_length_tell_names_apart() {
        let mut names = Names::default();
        let spell = |length: usize, bits: usize| -> String {
            let letter = |place: usize| if bits >> place & 1 == 0 { 'a' } else { 'b' };
            (0..length).map(letter).collect()
        };
        let all = (0..10).flat_map(|length| (0..1 << length).map(move |bits| spell(length, bits)));
        for (name, id) in all.clone().zip(0..) {
            assert_eq!(names.insert(&name), (id, true));
        }
        assert!(all.zip(0..).all(|(name, id)| names.get(&name) == Some(id)));
    }
}
