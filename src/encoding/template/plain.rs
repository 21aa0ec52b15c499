//! The plain parts of a template: loops and conditions over things and their fields, with no arithmetic.
//!
//! ```text
//! {% for X in PATH [| batch(N)] [if TEST] %} .. {% endfor %}     PATH is  name[.field]..
//! {% if TEST %} .. [{% else %} ..] {% endif %}                   TEST is  [not] PATH
//! {{ PATH [| join("text")] }}
//! ```

use std::num::NonZeroUsize;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while1};
use nom::character::complete::{char, multispace0, usize};
use nom::combinator::{all_consuming, map_opt, opt, verify};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::tags::Tag;
use crate::encoding::text::Phrase;
use crate::encoding::variables::CommonField;

/// Deeper parts are left to the engine.
const MAX_DEPTH: usize = 8;
/// Words that are no variables, or whose meaning depends on where they stand.
const RESERVED: [&str; 9] = [
    "true", "false", "none", "not", "if", "loop", "self", "super", "caller",
];

pub(super) enum Part {
    Text(Phrase),
    Print(Path),
    Join(Path, Phrase),
    If(Test, Vec<Part>, Vec<Part>),
    For(Loop),
}

pub(super) struct Loop {
    pub items: Path,
    pub batch: Option<NonZeroUsize>,
    /// Where each item, or each batch, is put.
    pub slot: usize,
    pub filter: Option<Test>,
    pub body: Vec<Part>,
}

pub(super) struct Test {
    pub is_negated: bool,
    pub path: Path,
}

/// A variable, and fields to follow from it.
pub(super) struct Path {
    pub slot: usize,
    pub fields: Vec<String>,
    /// The only field, if it is a common one.
    pub common: Option<CommonField>,
}

/// A plain part with its variables.
pub(super) struct Plain {
    pub part: Part,
    /// By slot, the name of a variable that comes from outside the part, or `None` for one of its loops.
    pub slots: Vec<Option<String>>,
}

/// Reads the plain part that starts at the first tag, if one does, and counts its tags.
pub(super) fn read(tags: &[Tag]) -> Option<(Plain, usize)> {
    let mut reader = Reader {
        tags: &tags[1..],
        slots: Vec::new(),
        scope: Vec::new(),
    };
    let part = reader.part(&tags[0], 0)?;
    let slots = reader.slots;
    Some((Plain { part, slots }, tags.len() - reader.tags.len()))
}

struct Reader<'a> {
    /// Those that are still to read.
    tags: &'a [Tag<'a>],
    slots: Vec<Option<String>>,
    /// The variables of the open loops, with their slots.
    scope: Vec<(&'a str, usize)>,
}

impl<'a> Reader<'a> {
    fn part(&mut self, tag: &Tag<'a>, depth: usize) -> Option<Part> {
        if !tag.is_statement {
            let (words, joiner) = whole(tag.code, (path, opt(filter("join", string))))?;
            let path = self.path(&words)?;
            return Some(match joiner {
                Some(joiner) => Part::Join(path, Phrase::new(joiner)),
                None => Part::Print(path),
            });
        }
        if depth == MAX_DEPTH {
            return None;
        }
        let Some(test) = whole(tag.code, condition) else {
            return self.for_loop(tag.code, depth).map(Part::For);
        };
        let test = self.test(test)?;
        let (then, mut end) = self.body(depth)?;
        let mut otherwise = Vec::new();
        if end == "else" {
            (otherwise, end) = self.body(depth)?;
        }
        (end == "endif").then_some(Part::If(test, then, otherwise))
    }

    fn for_loop(&mut self, code: &'a str, depth: usize) -> Option<Loop> {
        let batch = filter("batch", map_opt(usize, NonZeroUsize::new));
        let head = (keyword("for"), word, keyword("in"), path);
        let ((_, name, _, items), batch, test) = whole(code, (head, opt(batch), opt(condition)))?;
        let items = self.path(&items)?;
        let slot = self.slots.len();
        self.slots.push(None);
        self.scope.push((name, slot));
        let filter = match test {
            Some(test) => Some(self.test(test)?),
            None => None,
        };
        let (body, end) = self.body(depth)?;
        self.scope.pop();
        (end == "endfor").then_some(Loop {
            items,
            batch,
            slot,
            filter,
            body,
        })
    }

    /// The parts up to a tag that ends or divides a block, and that tag's word.
    fn body(&mut self, depth: usize) -> Option<(Vec<Part>, &'a str)> {
        let mut parts = Vec::new();
        loop {
            let tag = self.tags.split_off_first()?;
            if !tag.text_before.is_empty() {
                parts.push(Part::Text(Phrase::new(&tag.text_before)));
            }
            if tag.is_statement && matches!(tag.code, "else" | "endif" | "endfor") {
                return Some((parts, tag.code));
            }
            parts.push(self.part(tag, depth + 1)?);
        }
    }

    fn test(&mut self, (is_negated, words): (bool, Vec<&str>)) -> Option<Test> {
        let path = self.path(&words)?;
        Some(Test { is_negated, path })
    }

    fn path(&mut self, words: &[&str]) -> Option<Path> {
        let (&name, fields) = words.split_first()?;
        if RESERVED.iter().any(|word| word.eq_ignore_ascii_case(name)) {
            return None;
        }
        let of_loop = self.scope.iter().rev().find(|(known, _)| *known == name);
        let slot = of_loop.map(|&(_, slot)| slot).or_else(|| {
            let mut slots = self.slots.iter();
            slots.position(|known| known.as_deref() == Some(name))
        });
        let slot = slot.unwrap_or_else(|| {
            self.slots.push(Some(name.into()));
            self.slots.len() - 1
        });
        let common = match fields {
            [only] => only.parse().ok(),
            _ => None,
        };
        let fields = fields.iter().map(|&field| field.into()).collect();
        Some(Path {
            slot,
            fields,
            common,
        })
    }
}

type Parsed<'a, T> = IResult<&'a str, T, ()>;

fn whole<'a, T>(code: &'a str, parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
    Some(all_consuming(parser).parse(code).ok()?.1)
}

fn word(input: &str) -> Parsed<'_, &str> {
    let letters = take_while1(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let is_name = |word: &str| !word.starts_with(|first: char| first.is_ascii_digit());
    preceded(multispace0, verify(letters, is_name)).parse(input)
}

fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    verify(word, move |word: &str| word == name)
}

fn path(input: &str) -> Parsed<'_, Vec<&str>> {
    separated_list1(char('.'), word).parse(input)
}

/// `if [not] PATH`.
fn condition(input: &str) -> Parsed<'_, (bool, Vec<&str>)> {
    let is_negated = opt(keyword("not")).map(|not| not.is_some());
    preceded(keyword("if"), (is_negated, path)).parse(input)
}

/// `| name(argument)`.
fn filter<'a, T>(
    name: &'static str,
    argument: impl Parser<&'a str, Output = T, Error = ()>,
) -> impl Parser<&'a str, Output = T, Error = ()> {
    let opening = (multispace0, char('|'), keyword(name), char('('));
    delimited(opening, argument, char(')'))
}

/// A string with no escapes.
fn string(input: &str) -> Parsed<'_, &str> {
    let quoted = |quote: &'static str| {
        let letters = take_till(move |letter| letter == '\\' || quote.contains(letter));
        delimited(tag(quote), letters, tag(quote))
    };
    alt((quoted("\""), quoted("'"))).parse(input)
}
