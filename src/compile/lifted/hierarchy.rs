//! A tree of types, made from the sets of objects that the task's types stand for.
//!
//! A task can have `either`, several parents, and objects of two types; planners want a tree. Types
//! are taken from the largest down, and one joins the tree if all its objects are in one node so far.
//! Any other type is a *guard*: a static predicate, on a variable of the nearest type in the tree.

use std::cmp::Reverse;

use crate::compile::document::Typed;
use crate::compile::names::Names;
use crate::pddl::model::TypeId;
use crate::pddl::{ObjectId, Task};

/// A type in the tree. A parent comes before its children.
pub(super) type Node = usize;
pub(super) const OBJECT: Node = 0;

/// How a type of the task is written.
#[derive(Clone, Default)]
pub(super) struct Written {
    pub node: Node,
    pub guard: Option<String>,
}

pub(super) struct Hierarchy {
    names: Vec<String>,
    parents: Vec<Node>,
    /// By object: the smallest node that has it.
    homes: Vec<Node>,
    /// By type of the task.
    written: Vec<Written>,
}

impl Hierarchy {
    pub fn new(task: &Task, names: &mut Names) -> Self {
        let mut tree = Self {
            names: vec!["object".into()],
            parents: vec![OBJECT],
            homes: vec![OBJECT; task.object_count()],
            written: vec![Written::default(); task.universe.types.len()],
        };
        let mut types: Vec<_> = (1..task.universe.types.len() as u32).map(TypeId).collect();
        types.sort_by_key(|&kind| Reverse(task.members(kind).list.len()));
        for kind in types {
            let members = &task.members(kind).list;
            let homes = || members.iter().map(|&object| tree.home(object));
            let Some(above) = homes().reduce(|one, other| tree.common(one, other)) else {
                continue;
            };
            let name = task
                .type_name(kind)
                .trim_matches(['(', ')'])
                .replace(' ', "-");
            tree.written[kind.index()] = if homes().all(|home| home == above) {
                let node = tree.add(names.claim(&name), above, members);
                Written { node, guard: None }
            } else {
                Written {
                    node: above,
                    guard: Some(names.claim(&format!("is-{name}"))),
                }
            };
        }
        tree
    }

    fn add(&mut self, name: String, parent: Node, members: &[ObjectId]) -> Node {
        let node = self.names.len();
        self.names.push(name);
        self.parents.push(parent);
        for object in members {
            self.homes[object.index()] = node;
        }
        node
    }

    pub fn home(&self, object: ObjectId) -> Node {
        self.homes[object.index()]
    }

    pub fn written(&self, kind: TypeId) -> &Written {
        &self.written[kind.index()]
    }

    pub fn name(&self, node: Node) -> &str {
        &self.names[node]
    }

    /// The smallest type that holds both.
    pub fn common(&self, mut one: Node, mut other: Node) -> Node {
        while one != other {
            let lower = if one > other { &mut one } else { &mut other };
            *lower = self.parents[*lower];
        }
        one
    }

    /// `?x - tile`, or just `?x` in a task with no types.
    pub fn typed(&self, variable: &str, node: Node) -> String {
        match self.names.len() {
            1 => variable.into(),
            _ => format!("{variable} - {}", self.name(node)),
        }
    }

    pub fn declarations(&self) -> Vec<Typed> {
        let pairs = self.names.iter().zip(&self.parents).skip(1);
        pairs
            .map(|(name, &parent)| (name.clone(), self.name(parent).into()))
            .collect()
    }
}
