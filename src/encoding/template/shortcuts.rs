//! Writes the [`plain`] loops of a template without the engine, which is several times quicker.
//!
//! Most of a problem comes from such loops. Each is wrapped in a call that writes its text at once. If the call meets
//! anything else than things, lists of them, numbers and words, it gives none and the engine runs the loop itself.

use std::fmt::Write;
use std::sync::Arc;

use minijinja::value::{Rest, ValueKind};
use minijinja::{Environment, Value};

use super::plain::{self, Loop, Part, Path, Plain, Test};
use super::tags::{self, Tag};
use crate::encoding::text::{Phrase, Text};
use crate::encoding::variables::{Datum, Small, Thing, Variables};

/// The name of the function, and of its result with a suffix.
const SHORTCUT: &str = "_shortcut";
/// As in the engine's own count.
const BYTES_PER_STEP: usize = 64;
/// Room for this much text saves most of its regrowth.
const USUAL_BYTES: usize = 1000;
/// A larger template is slow to search for plain parts, and is not one that people write.
const MAX_TEMPLATE_BYTES: usize = 64 << 10;

/// The template with its shortcuts, for which the `environment` gets a function. `None` if it has none.
pub(super) fn install(text: &str, environment: &mut Environment) -> Option<String> {
    if text.len() > MAX_TEMPLATE_BYTES || text.contains(SHORTCUT) {
        return None;
    }
    let tags = tags::read(text, environment)?;
    let mut plains = Vec::new();
    let mut edits = Vec::new();
    let mut rest = &tags[..];
    while !rest.is_empty() {
        let mut length = 1;
        if let Some((plain, count)) = plain::read(rest)
            && matches!(plain.part, Part::For(_) | Part::Join(..))
        {
            length = count;
            let bytes = rest[0].bytes.start..rest[count - 1].bytes.end;
            let wrapped = wrap(&text[bytes.clone()], &rest[..count], &plain, plains.len());
            edits.push((bytes, wrapped));
            plains.push(plain);
        }
        rest = &rest[length..];
    }
    if plains.is_empty() {
        return None;
    }
    environment.add_function(SHORTCUT, move |index: usize, arguments: Rest<Value>| {
        Value::from(write(&plains[index], &arguments))
    });
    Some(tags::replace(text, edits.into_iter()))
}

/// Tries the shortcut with this `index` before the `original` text of its `tags`.
fn wrap(original: &str, tags: &[Tag], plain: &Plain, index: usize) -> String {
    // The white space around it must fare as before. A statement trims some unless it has a `+`.
    let [left, right] =
        [(&tags[0], 0), (&tags[tags.len() - 1], 1)].map(|(tag, side)| match tag.signs[side] {
            "" if !tag.is_statement => "+",
            sign => sign,
        });
    let arguments: Vec<&str> = plain.slots.iter().flatten().map(String::as_str).collect();
    let call = format!("{SHORTCUT}({index}, {})", arguments.join(", "));
    let text = format!("{SHORTCUT}_text");
    format!(
        "{{%{left} with {text} = {call} %}}{{% if {text} is none %}}{original}\
         {{% else %}}{{{{ {text} }}}}{{% endif %}}{{% endwith {right}%}}"
    )
}

/// The text of a plain part, given the values of its outer variables.
fn write(plain: &Plain, arguments: &[Value]) -> Option<String> {
    let (variables, _) = arguments.iter().find_map(Variables::behind)?;
    let mut arguments = arguments
        .iter()
        .map(|value| match Variables::behind(value) {
            Some((_, datum)) => datum,
            None => Datum::Other(value.clone()),
        });
    let slots = plain.slots.iter().map(|name| match name {
        Some(_) => arguments.next(),
        None => Some(Datum::Thing(Thing::Board)),
    });
    let mut writer = Writer {
        variables,
        slots: slots.collect::<Option<_>>()?,
        text: Text::with_capacity(USUAL_BYTES),
    };
    let outcome = writer.write(std::slice::from_ref(&plain.part));
    variables.spend(writer.text.len() / BYTES_PER_STEP);
    outcome.map(|()| writer.text.into_string())
}

/// Each method gives `None` where the engine must take over.
struct Writer<'a> {
    variables: &'a Arc<Variables>,
    slots: Vec<Datum>,
    text: Text,
}

impl Writer<'_> {
    fn write(&mut self, parts: &[Part]) -> Option<()> {
        self.variables.spend(parts.len());
        for part in parts {
            match part {
                Part::Text(text) => self.text.push_phrase(text),
                Part::Print(path) => self.print(path)?,
                Part::Join(path, joiner) => self.join(path, joiner)?,
                Part::If(test, then, _) if self.holds(test)? => self.write(then)?,
                Part::If(_, _, otherwise) => self.write(otherwise)?,
                Part::For(repeated) => self.repeat(repeated)?,
            }
        }
        self.check_size()
    }

    fn check_size(&self) -> Option<()> {
        (self.text.len() <= self.variables.most_bytes).then_some(())
    }

    #[inline(always)]
    fn print(&mut self, path: &Path) -> Option<()> {
        let Self { variables, .. } = *self;
        match (&self.slots[path.slot], self.common(path)) {
            (_, Some(Small::Tile(tile))) => {
                variables.write_name(&variables.place(tile), &mut self.text)
            }
            (_, Some(Small::Count(count))) => self.text.push_number(count as usize),
            (Datum::Thing(thing), _) if path.fields.is_empty() => {
                variables.write_name(thing, &mut self.text)
            }
            _ => self.print_any(path)?,
        }
        Some(())
    }

    /// The value of a path, if it is a common field of a thing.
    #[inline(always)]
    fn common(&self, path: &Path) -> Option<Small> {
        let field = path.common?;
        let Datum::Thing(thing) = &self.slots[path.slot] else {
            return None;
        };
        self.variables.common_field(thing, field)
    }

    #[inline(never)]
    fn print_any(&mut self, path: &Path) -> Option<()> {
        match &self.follow(path)? {
            Datum::Thing(thing) => self.variables.write_name(thing, &mut self.text),
            Datum::Other(value) if is_scalar(value) => match value.as_usize() {
                Some(count) if value.is_integer() => self.text.push_number(count),
                _ => {
                    write!(self.text, "{value}").ok()?;
                    self.check_size()?;
                }
            },
            _ => return None,
        }
        Some(())
    }

    #[inline(never)]
    fn join(&mut self, path: &Path, joiner: &Phrase) -> Option<()> {
        for (index, thing) in self.list(path)?.iter().enumerate() {
            if index > 0 {
                self.text.push_phrase(joiner);
            }
            self.variables.write_name(thing, &mut self.text);
            self.check_size()?;
        }
        Some(())
    }

    #[inline(never)]
    fn repeat(&mut self, repeated: &Loop) -> Option<()> {
        let things = self.list(&repeated.items)?;
        for batch in things.chunks(repeated.batch.map_or(1, usize::from)) {
            match (&mut self.slots[repeated.slot], repeated.batch) {
                (slot, Some(_)) => *slot = Datum::List(batch.into()),
                (Datum::Thing(thing), None) => *thing = batch[0],
                (slot, None) => *slot = Datum::Thing(batch[0]),
            }
            match &repeated.filter {
                Some(test) if !self.holds(test)? => {}
                _ => self.write(&repeated.body)?,
            }
            if self.variables.is_spent() {
                return None;
            }
        }
        Some(())
    }

    fn holds(&self, test: &Test) -> Option<bool> {
        let is_true = match self.common(&test.path) {
            Some(Small::Tile(_)) => true,
            Some(Small::Count(count)) => count > 0,
            Some(Small::Flag(holds)) => holds,
            None => match self.follow(&test.path)? {
                Datum::Thing(_) => true,
                Datum::List(things) => !things.is_empty(),
                Datum::Other(value) => is_scalar(&value).then(|| value.is_true())?,
            },
        };
        Some(is_true != test.is_negated)
    }

    fn list(&self, path: &Path) -> Option<Arc<[Thing]>> {
        let Datum::List(things) = self.follow(path)? else {
            return None;
        };
        self.variables.spend(things.len());
        Some(things)
    }

    fn follow(&self, path: &Path) -> Option<Datum> {
        let start = &self.slots[path.slot];
        let Some((last, others)) = path.fields.split_last() else {
            return Some(start.clone());
        };
        let mut thing = start.thing()?;
        for field in others {
            thing = self.variables.field(thing, field)?.thing()?;
        }
        self.variables.field(thing, last)
    }
}

fn is_scalar(value: &Value) -> bool {
    use ValueKind::{Bool, None, Number, String};
    matches!(value.kind(), Bool | None | Number | String)
}
