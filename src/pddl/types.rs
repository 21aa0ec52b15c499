//! The type hierarchy and the objects in it.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::model::{ObjectId, TypeId};
use super::names::Names;

pub(crate) const OBJECT: TypeId = TypeId(0);

/// A type with less than one object in this many has no bit set, so that many small types take little room.
const SPARSE: usize = 1024;

/// Types and objects. A task starts from a copy of its domain's.
#[derive(Clone, Debug)]
pub(crate) struct Universe {
    pub types: Names,
    /// By type. An `either` is a supertype of its members.
    pub subtypes: Vec<Vec<TypeId>>,
    pub objects: Names,
    /// For each type, the objects declared with that very type.
    pub declared: Vec<Vec<ObjectId>>,
}

/// The objects of a type and its subtypes.
#[derive(Clone, Debug)]
pub(crate) struct Members {
    /// In order.
    pub list: Vec<ObjectId>,
    set: Option<FixedBitSet>,
}

impl Members {
    #[inline]
    pub fn contains(&self, object: ObjectId) -> bool {
        match &self.set {
            Some(set) => set.contains(object.index()),
            None => self.list.binary_search(&object).is_ok(),
        }
    }
}

impl Universe {
    pub fn new() -> Self {
        let mut universe = Self {
            types: Names::default(),
            subtypes: Vec::new(),
            objects: Names::default(),
            declared: Vec::new(),
        };
        universe.add_type("object");
        universe
    }

    pub fn add_type(&mut self, name: &str) -> TypeId {
        let (id, _) = self.types.insert(name);
        self.subtypes.resize(self.types.len(), Vec::new());
        self.declared.resize(self.types.len(), Vec::new());
        TypeId(id)
    }

    pub fn members(&self, kind: TypeId) -> Members {
        let mut list = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![kind];
        while let Some(kind) = pending.pop() {
            if kind == OBJECT {
                list = (0..self.objects.len() as u32).map(ObjectId).collect();
                break;
            }
            if seen.insert(kind) {
                list.extend(&self.declared[kind.index()]);
                pending.extend(&self.subtypes[kind.index()]);
            }
        }
        list.sort_unstable();
        list.dedup();
        let set = (list.len() >= self.objects.len() / SPARSE).then(|| {
            let mut set = FixedBitSet::with_capacity(self.objects.len());
            set.extend(list.iter().map(|object| object.index()));
            set
        });
        Members { list, set }
    }
}
