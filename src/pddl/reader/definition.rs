//! The frame that domains and problems share: `(define (KIND name) sections...)`.

use super::syntax::{Document, Expr, Items};
use crate::diagnostic::{Diagnostic, Kind};

/// The name and the sections of the one domain, or the one problem, of a file. A file may hold one of each.
pub(crate) fn definition<'a>(
    document: &'a Document,
    kind: &str,
) -> Result<(Expr<'a>, Items<'a>), Diagnostic> {
    let expected = format_args!("`(define ({kind} NAME) ...)`");
    let mut found = None;
    let mut other = None;
    // Files from the first competitions start with a line of Lisp.
    for item in document
        .items()
        .filter(|item| item.head() != Some("in-package"))
    {
        if item.head() != Some("define") {
            return Err(if found.is_some() || other.is_some() {
                item.malformed(
                    "text after the end of the definition",
                    "is there a `)` too many before this?",
                )
            } else {
                item.malformed(format_args!("expected {expected}"), "")
            });
        }
        let (_, mut sections) = item.call("`define`")?;
        let title = sections.expect(expected)?;
        match title.head() {
            Some(head) if head == kind && found.is_some() => {
                let message = format_args!("a second {kind} in one file");
                return Err(title.error(message, "give each a file of its own"));
            }
            Some(head) if head == kind => {
                let name = title.call("a name")?.1.only("a name")?;
                name.expect_word("a name")?;
                found = Some((name, sections));
            }
            Some(head @ ("domain" | "problem")) => other = Some((head, title)),
            _ => return Err(title.malformed(format_args!("expected `({kind} NAME)`"), "")),
        }
    }
    found.ok_or_else(|| match other {
        Some((head, title)) => title.malformed(
            format_args!("expected a {kind}, found a {head}"),
            "the domain file comes first, and then the problem file",
        ),
        None => {
            let name = &document.source.name;
            let message = format!("{name} is empty: expected {expected}");
            Diagnostic::new(Kind::Syntax, message).in_file(name)
        }
    })
}

/// Sorts the sections of a file by the place of their keyword in `known`.
pub(super) fn sections<'a, const N: usize>(
    items: Items<'a>,
    known: [&str; N],
) -> Result<[Vec<Items<'a>>; N], Diagnostic> {
    let mut sorted = std::array::from_fn(|_| Vec::new());
    for item in items {
        let (head, body) = item.call("a section such as `(:init ...)` or `(:action ...)`")?;
        let Some(place) = known.iter().position(|&keyword| keyword == head.text()) else {
            return Err(match head.text() {
                ":process" | ":event" => head.unsupported("processes and events"),
                ":constraints" => head.unsupported("trajectory constraints and preferences"),
                ":task" | ":method" | ":htn" => head.unsupported("hierarchical tasks"),
                ":sensor" | ":observation" | ":hidden" => head.unsupported("sensing actions"),
                ":goal-reward" => head.unsupported("uncertain effects and rewards"),
                _ => head.unknown(
                    "section",
                    known,
                    &format!("expected one of {}", known.join(" ")),
                ),
            });
        };
        Vec::push(&mut sorted[place], body);
    }
    Ok(sorted)
}
