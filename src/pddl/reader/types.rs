//! Reads types, objects, and typed lists such as `a b - cell`.

use super::syntax::{Expr, Items};
use crate::diagnostic::{Diagnostic, Kind, did_you_mean};
use crate::pddl::model::{ObjectId, TypeId};
use crate::pddl::types::{OBJECT, Universe};

/// What follows a dash.
#[derive(Clone, Copy)]
pub(super) struct TypeExpr<'a>(Expr<'a>);

impl<'a> TypeExpr<'a> {
    /// The one name, or those of an `either`.
    pub fn names(self) -> Result<Vec<(&'a str, Expr<'a>)>, Diagnostic> {
        if let Some(word) = self.0.word() {
            return Ok(vec![(word.trim_prefix('-'), self.0)]);
        }
        match self.0.call("a type")? {
            (head, names) if head.text() == "either" && names.peek().is_some() => names
                .map(|name| Ok((name.expect_word("a type")?, name)))
                .collect(),
            _ => Err(self
                .0
                .malformed("expected a type or `(either TYPE ...)`", "")),
        }
    }
}

/// Calls `visit` with each run of items and the type after it.
pub(super) fn typed_list<'a>(
    mut items: Items<'a>,
    mut visit: impl FnMut(std::iter::Take<Items<'a>>, Option<TypeExpr<'a>>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut run = items;
    let mut length = 0;
    while let Some(item) = items.next() {
        if !item.text().starts_with('-') {
            length += 1;
            continue;
        }
        let kind = if item.text() == "-" {
            items.expect("a type after `-`")?
        } else {
            item
        };
        visit(run.take(length), Some(TypeExpr(kind)))?;
        run = items;
        length = 0;
    }
    if length > 0 {
        visit(run.take(length), None)
    } else {
        Ok(())
    }
}

impl Universe {
    /// Reads a `:types` section. Naming a type as a parent declares it too.
    pub(super) fn declare_types(&mut self, items: Items) -> Result<(), Diagnostic> {
        typed_list(items, |run, parents| {
            let parents = parents.map_or(Ok(Vec::new()), TypeExpr::names)?;
            let parents: Vec<TypeId> = parents
                .iter()
                .map(|(name, _)| self.add_type(name))
                .collect();
            for item in run {
                let child = self.add_type(item.expect_word("a type")?);
                parents
                    .iter()
                    .for_each(|parent| self.subtypes[parent.index()].push(child));
            }
            Ok(())
        })
    }

    fn known_types(&self, kind: Option<TypeExpr>) -> Result<Vec<TypeId>, Diagnostic> {
        let Some(kind) = kind else {
            return Ok(vec![OBJECT]);
        };
        let known = |(name, place): (&str, Expr)| {
            self.types.get(name).map(TypeId).ok_or_else(|| {
                let hint = did_you_mean(name, self.types.iter());
                place
                    .error(
                        format_args!("unknown type `{name}`"),
                        hint.as_deref().unwrap_or("declare it in `:types`"),
                    )
                    .of_kind(Kind::UnknownName)
            })
        };
        kind.names()?.into_iter().map(known).collect()
    }

    /// The type of a variable. An `either` becomes a new supertype of its members.
    pub(super) fn variable_type(&mut self, kind: Option<TypeExpr>) -> Result<TypeId, Diagnostic> {
        let members = self.known_types(kind)?;
        if let [only] = members[..] {
            return Ok(only);
        }
        let names: Vec<&str> = members
            .iter()
            .map(|member| self.types.name(member.0))
            .collect();
        let union = self.add_type(&format!("(either {})", names.join(" ")));
        self.subtypes[union.index()] = members;
        Ok(union)
    }

    /// Reads `:constants` or `:objects`. An object that is declared twice has both types.
    pub(super) fn declare_objects(
        &mut self,
        items: Items,
        mut declared: impl FnMut(ObjectId),
    ) -> Result<(), Diagnostic> {
        self.objects.reserve(items.count());
        typed_list(items, |run, kind| {
            let kinds = self.known_types(kind)?;
            let count = run.size_hint().1.unwrap_or(0);
            kinds
                .iter()
                .for_each(|kind| self.declared[kind.index()].reserve(count));
            for item in run {
                let name = item.expect_word("an object")?;
                if name.starts_with(['?', ':']) {
                    return Err(item.malformed(format_args!("`{name}` cannot name an object"), ""));
                }
                let object = ObjectId(self.objects.insert(name).0);
                kinds
                    .iter()
                    .for_each(|kind| self.declared[kind.index()].push(object));
                declared(object);
            }
            Ok(())
        })
    }
}
