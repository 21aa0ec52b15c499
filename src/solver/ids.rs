//! Typed numbers, and tables that only the right kind of number can index.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// A place in a table, counted from 0.
pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;

    fn index(self) -> usize;

    /// The first `count` ids.
    #[inline]
    fn range(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(Self::new)
    }
}

impl Id for usize {
    #[inline]
    fn new(index: usize) -> Self {
        index
    }

    #[inline]
    fn index(self) -> usize {
        self
    }
}

/// Declares an [`Id`] of 32 bits.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u32);

        impl $crate::solver::ids::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

id!(
    /// A ground atom that can change.
    FactId
);
id!(
    /// A ground action.
    OperatorId
);
id!(
    /// The condition of a conditional effect, or the body of an axiom.
    ConditionId
);

/// An `Option` of an id in 32 bits, for tables where the size counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Packed<I>(u32, PhantomData<I>);

impl<I: Id> Packed<I> {
    pub const NONE: Self = Self(u32::MAX, PhantomData);

    #[inline]
    pub fn get(self) -> Option<I> {
        (self.0 != u32::MAX).then(|| I::new(self.0 as usize))
    }
}

impl<I: Id> Default for Packed<I> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<I: Id> From<I> for Packed<I> {
    #[inline]
    fn from(id: I) -> Self {
        Self(id.index() as u32, PhantomData)
    }
}

/// A `Vec` with a value for each id of one kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct IdVec<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> IdVec<I, T> {
    pub fn filled(count: usize, value: T) -> Self
    where
        T: Clone,
    {
        vec![value; count].into()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.len()).map(I::new)
    }

    /// The id that the next value to be pushed will have.
    #[inline]
    pub fn next_id(&self) -> I {
        I::new(self.len())
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.as_slice())
    }
}

impl<I, T> Default for IdVec<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T> From<Vec<T>> for IdVec<I, T> {
    fn from(values: Vec<T>) -> Self {
        Self(values, PhantomData)
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<Values: IntoIterator<Item = T>>(values: Values) -> Self {
        Vec::from_iter(values).into()
    }
}

impl<I, T> Deref for IdVec<I, T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<I, T> DerefMut for IdVec<I, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}
