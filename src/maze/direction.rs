//! The four directions, and sets of them.

use serde::{Deserialize, Serialize};

/// A direction on the screen. Ties are broken in this order everywhere.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Left,
    Down,
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The way back.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The change in column and row.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Exits(u8);

impl Exits {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether `direction` is in the set.
    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// How many directions there are.
    #[inline]
    pub fn len(self) -> usize {
        // A table of sixteen nibbles: plain x86-64 has no instruction that counts bits.
        (0x4332_3221_3221_2110_u64 >> (4 * self.0) & 7) as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These and `other`.
    #[inline]
    pub fn with(self, other: impl Into<Self>) -> Self {
        Self(self.0 | other.into().0)
    }

    /// These but for `other`.
    #[inline]
    pub fn without(self, other: impl Into<Self>) -> Self {
        Self(self.0 & !other.into().0)
    }

    /// These but for `other`, unless that would leave none.
    #[inline]
    pub fn preferably_without(self, other: impl Into<Self>) -> Self {
        let rest = self.without(other);
        if rest.is_empty() { self } else { rest }
    }

    /// These without the way back for somebody with a `heading`, unless that leaves none.
    #[inline]
    pub fn ahead(self, heading: Option<Direction>) -> Self {
        heading.map_or(self, |heading| self.preferably_without(heading.opposite()))
    }

    /// The first in the order of [`Direction::ALL`].
    #[inline]
    pub fn first(self) -> Option<Direction> {
        Direction::ALL
            .get(self.0.trailing_zeros() as usize)
            .copied()
    }

    /// Each direction, in the order of [`Direction::ALL`].
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Direction> + Clone {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl From<Direction> for Exits {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }
}

impl FromIterator<Direction> for Exits {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        directions.into_iter().fold(Self::NONE, Self::with)
    }
}
