//! S-expressions with byte ranges, in one flat array.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use super::tokens::{Token, folded, skip_blanks, token};
use crate::diagnostic::{Diagnostic, Kind, did_you_mean};
use crate::files::Source;
use crate::pddl::model::Place;

/// Bounds every recursion over a formula.
const MAX_DEPTH: usize = 1000;

#[cold]
fn comma(source: &Source, text: &str, at: usize) -> Diagnostic {
    let before = text[..at].trim_end_matches(|letter: char| letter.is_ascii_digit());
    let follows_number = before.len() < at && before.ends_with([' ', '\t', '-', ')']);
    let hint = if follows_number && text[at + 1..].starts_with(|next: char| next.is_ascii_digit()) {
        "write a number as `2.5` or `1000`"
    } else {
        "separate names with spaces"
    };
    source
        .error(at..at + 1, "PDDL has no commas", hint)
        .of_kind(Kind::Syntax)
}

/// A word or a list. A list's items follow it in the array.
#[derive(Clone, Copy)]
struct Extent {
    start: u32,
    end: u32,
    /// The index of the first node that is not inside this one.
    after: u32,
}

pub(crate) struct Document<'a> {
    pub source: &'a Source,
    text: Cow<'a, str>,
    /// The first node stands for the whole file.
    nodes: Vec<Extent>,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source) -> Result<Self, Diagnostic> {
        Self::parse_folded(source, folded(source)?)
    }

    /// Reads `text`, in which every byte has the place that it has in the source.
    pub fn parse_folded(source: &'a Source, text: Cow<'a, str>) -> Result<Self, Diagnostic> {
        let length = text.len() as u32;
        let mut nodes = Vec::with_capacity(text.len() / 4 + 1);
        nodes.push(Extent {
            start: length,
            end: length,
            after: 0,
        });
        let mut open: Vec<usize> = Vec::new();
        let mut input = skip_blanks(text.as_bytes());
        while let Ok((rest, kind)) = token(input) {
            let start = length - input.len() as u32;
            input = skip_blanks(rest);
            let end = length - rest.len() as u32;
            let after = nodes.len() as u32;
            match kind {
                Token::Comment => {}
                Token::Comma => return Err(comma(source, &text, start as usize)),
                Token::Word => nodes.push(Extent {
                    start,
                    end,
                    after: after + 1,
                }),
                Token::Open if open.len() == MAX_DEPTH => {
                    let message = format!("brackets are nested over the limit of {MAX_DEPTH} deep");
                    let error = source.error(start as usize..end as usize, message, "");
                    return Err(error.of_kind(Kind::Limit));
                }
                Token::Open => {
                    open.push(nodes.len());
                    nodes.push(Extent {
                        start,
                        end,
                        after: u32::MAX,
                    });
                }
                Token::Close => match open.pop() {
                    Some(list) => {
                        nodes[list].end = end;
                        nodes[list].after = after;
                    }
                    None => {
                        let document = Self {
                            source,
                            text,
                            nodes,
                        };
                        return Err(document.extra_bracket(start as usize));
                    }
                },
            }
        }
        nodes[0].after = nodes.len() as u32;
        let document = Self {
            source,
            text,
            nodes,
        };
        match open.last() {
            Some(&list) => Err(document.unclosed_bracket(list)),
            None => Ok(document),
        }
    }

    #[cold]
    fn malformed(
        &self,
        bytes: Range<usize>,
        message: impl Display,
        hint: impl Display,
    ) -> Diagnostic {
        self.source
            .error(bytes, message, hint)
            .of_kind(Kind::Syntax)
    }

    fn expr(&self, index: usize) -> Expr<'_> {
        Expr {
            document: self,
            index: index as u32,
        }
    }

    /// The expressions outside every bracket.
    pub fn items(&self) -> Items<'_> {
        Items {
            list: self.expr(0),
            next: 1,
            end: self.nodes[0].after,
        }
    }

    /// The blanks and comments between two neighbours. The source would not do: a range can end inside its dash.
    pub fn between(&self, first: Expr, second: Expr) -> &str {
        &self.text[first.span().end..second.span().start]
    }

    fn extra_bracket(&self, at: usize) -> Diagnostic {
        let message = "one `)` too many";
        match self.nodes.get(1..3) {
            Some(&[first, _])
                if self.expr(2).word() == Some("define")
                    && (first.after as usize) < self.nodes.len() =>
            {
                let end = first.end as usize;
                self.malformed(
                    end - 1..end,
                    message,
                    "this closes `(define`, but more follows",
                )
            }
            _ => self.malformed(at..at + 1, message, "nothing is open here"),
        }
    }

    /// Blames the list that holds the first keyword that is too deep, which is nearer the slip than `(define`.
    fn unclosed_bracket(&self, innermost: usize) -> Diagnostic {
        let mut open: Vec<usize> = Vec::new();
        let mut blamed = (innermost, "add a `)` for this one".to_string());
        for index in 1..self.nodes.len() {
            while open
                .pop_if(|list| self.nodes[*list].after as usize <= index)
                .is_some()
            {}
            match self.expr(index).word() {
                None => open.push(index),
                Some(word) if word.starts_with(':') && open.len() > 2 => {
                    open.pop_if(|list| *list + 1 == index);
                    blamed = (
                        open[open.len() - 1],
                        format!("this is still open at the next `{word}`"),
                    );
                    break;
                }
                Some(_) => {}
            }
        }
        let start = self.nodes[blamed.0].start as usize;
        self.malformed(start..start + 1, "unclosed bracket", blamed.1)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Expr<'a> {
    document: &'a Document<'a>,
    index: u32,
}

impl<'a> Expr<'a> {
    fn node(self) -> Extent {
        self.document.nodes[self.index as usize]
    }

    pub fn span(self) -> Range<usize> {
        self.node().start as usize..self.node().end as usize
    }

    pub fn place(self) -> Place {
        let Extent { start, end, .. } = self.node();
        Place { start, end }
    }

    /// The word as a number. Rust would also take `inf` and `nan`, which are names.
    pub fn number(self) -> Option<f64> {
        let text = self.text();
        // Most are whole, and those are several times quicker to read.
        let whole = text.parse::<u32>().map(f64::from).ok();
        whole.or_else(|| text.parse().ok().filter(|number: &f64| number.is_finite()))
    }

    pub fn expect_number(self) -> Result<f64, Diagnostic> {
        let word = self.expect_word("a number")?;
        self.number().ok_or_else(|| {
            self.malformed(
                format_args!("expected a number, found `{word}`"),
                "write it as `2` or `2.5`",
            )
        })
    }

    #[inline(always)]
    pub fn text(self) -> &'a str {
        &self.document.text[self.span()]
    }

    fn is_list(self) -> bool {
        self.document.text.as_bytes()[self.node().start as usize] == b'('
    }

    #[inline(always)]
    pub fn word(self) -> Option<&'a str> {
        (!self.is_list()).then(|| self.text())
    }

    #[inline(always)]
    pub fn list(self) -> Option<Items<'a>> {
        self.is_list().then(|| Items {
            list: self,
            next: self.index + 1,
            end: self.node().after,
        })
    }

    /// The word that a list starts with.
    pub fn head(self) -> Option<&'a str> {
        self.list()?.next()?.word()
    }

    pub fn expect_word(self, what: &str) -> Result<&'a str, Diagnostic> {
        self.word()
            .ok_or_else(|| self.malformed(format_args!("expected {what}, found a list"), ""))
    }

    #[inline(always)]
    pub fn expect_list(self, what: &str) -> Result<Items<'a>, Diagnostic> {
        self.list()
            .ok_or_else(|| self.malformed(format_args!("expected {what} in brackets"), ""))
    }

    /// Splits `(word rest...)`.
    #[inline(always)]
    pub fn call(self, what: &str) -> Result<(Expr<'a>, Items<'a>), Diagnostic> {
        let mut items = self.expect_list(what)?;
        let head = items.expect(what)?;
        if head.is_list() {
            return Err(head.malformed(
                format_args!("expected {what}, found a list inside a list"),
                "is `and` missing?",
            ));
        }
        Ok((head, items))
    }

    /// Splits `(word rest...)`, or takes a lone word as such a list.
    pub fn call_or_word(self, what: &str) -> Result<(Expr<'a>, Items<'a>), Diagnostic> {
        if self.is_list() {
            return self.call(what);
        }
        Ok((
            self,
            Items {
                list: self,
                next: 0,
                end: 0,
            },
        ))
    }

    #[cold]
    pub fn error(self, message: impl Display, label: impl Display) -> Diagnostic {
        self.document.source.error(self.span(), message, label)
    }

    /// This is not what the grammar allows here.
    #[cold]
    pub fn malformed(self, message: impl Display, hint: impl Display) -> Diagnostic {
        self.error(message, hint).of_kind(Kind::Syntax)
    }

    #[cold]
    pub fn over_limit(self, message: impl Display) -> Diagnostic {
        self.error(message, "").of_kind(Kind::Limit)
    }

    /// This word is none of the `known` names of its `kind`.
    #[cold]
    pub fn unknown<'k>(
        self,
        kind: &str,
        known: impl IntoIterator<Item = &'k str>,
        otherwise: &str,
    ) -> Diagnostic {
        let hint = did_you_mean(self.text(), known);
        self.error(
            format_args!("unknown {kind} `{}`", self.text()),
            hint.as_deref().unwrap_or(otherwise),
        )
        .of_kind(Kind::UnknownName)
    }

    #[cold]
    pub fn unsupported(self, feature: &str) -> Diagnostic {
        self.error(
            format_args!("{feature} are not supported"),
            "pacplan reads PDDL with numbers, durative actions and timed literals",
        )
        .of_kind(Kind::Unsupported)
    }
}

/// What is left of a list.
#[derive(Clone, Copy)]
pub(crate) struct Items<'a> {
    list: Expr<'a>,
    next: u32,
    end: u32,
}

impl<'a> Iterator for Items<'a> {
    type Item = Expr<'a>;

    fn next(&mut self) -> Option<Expr<'a>> {
        (self.next < self.end).then(|| {
            let item = Expr {
                index: self.next,
                ..self.list
            };
            self.next = item.node().after;
            item
        })
    }
}

impl<'a> Items<'a> {
    pub fn peek(mut self) -> Option<Expr<'a>> {
        self.next()
    }

    #[inline(always)]
    pub fn expect(&mut self, what: impl Display) -> Result<Expr<'a>, Diagnostic> {
        self.next().ok_or_else(|| {
            let end = self.list.span().end;
            self.list.document.malformed(
                end.saturating_sub(1)..end,
                format_args!("expected {what}"),
                "",
            )
        })
    }

    /// The one item that is left.
    pub fn only(mut self, what: &str) -> Result<Expr<'a>, Diagnostic> {
        let item = self.expect(what)?;
        match self.next() {
            None => Ok(item),
            Some(extra) => Err(extra.malformed(
                format_args!("expected `)` after {what}"),
                "is `and` or a `)` missing?",
            )),
        }
    }
}
