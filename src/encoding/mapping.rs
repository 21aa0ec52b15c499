//! `mapping.toml`: which facts of a domain say where Pac-Man is.

use std::num::{NonZeroU8, NonZeroU16};

use serde::Deserialize;
use toml::Spanned;

use super::names::{Coordinates, NamePattern};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::files::Source;
use crate::pddl::{Domain, ObjectId, PredicateId, Task};

/// Forecasts keep a tick in each bit of a word, and look past the horizon for a way out.
const MAX_HORIZON: u8 = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MappingFile {
    position: Spanned<String>,
    pill: Option<Spanned<String>>,
    moves: Option<Spanned<Moves>>,
    #[serde(default)]
    partial: bool,
    horizon: Option<Spanned<u8>>,
    attempts: Option<NonZeroU8>,
    follow: Option<NonZeroU16>,
    #[serde(default)]
    cheapest: bool,
    #[serde(default)]
    names: NamesFile,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct NamesFile {
    tile: Option<Spanned<String>>,
    x: Option<Spanned<String>>,
    y: Option<Spanned<String>>,
}

/// How far one action may carry Pac-Man.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Moves {
    #[default]
    Steps,
    Corridors,
    ShortestPaths,
    Legs,
}

/// What a name stands for. Indexes [`Mapping::names`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Named {
    Tile,
    Column,
    Row,
}

#[derive(Debug)]
enum Argument {
    Place(Named),
    Any,
    Object(String),
}

/// A fact with places for coordinates, such as `(at pacman ?x ?y)`.
#[derive(Debug)]
pub(super) struct FactPattern {
    pub predicate: PredicateId,
    arguments: Vec<Argument>,
}

#[derive(Debug)]
pub(super) struct Mapping {
    pub position: Vec<FactPattern>,
    /// A fact that changes when the model takes a pill to be eaten.
    pub pill: Vec<FactPattern>,
    pub moves: Moves,
    pub partial: bool,
    pub horizon: u8,
    pub attempts: u8,
    /// The most ticks for which a plan is followed.
    pub follow: Option<NonZeroU16>,
    /// Only a cheapest plan will do.
    pub cheapest: bool,
    pub names: [NamePattern; 3],
}

impl Mapping {
    pub fn parse(source: &Source, domain: &Domain) -> Result<Self, Diagnostic> {
        let file: MappingFile = source.toml()?;
        let facts = |text: &Spanned<String>| {
            read_facts(text.get_ref(), domain)
                .map_err(|(cause, hint)| source.error(text.span(), cause, hint))
        };
        let name = |given: Option<Spanned<String>>, default: &str, axes: &[usize]| {
            let given = given.unwrap_or_else(|| Spanned::new(0..0, default.to_string()));
            NamePattern::parse(given.get_ref(), axes)
                .map_err(|cause| source.error(given.span(), cause, ""))
        };
        if let Some(horizon) = file
            .horizon
            .as_ref()
            .filter(|horizon| *horizon.get_ref() > MAX_HORIZON)
        {
            return Err(source.error(
                horizon.span(),
                format!("the limit for the horizon is {MAX_HORIZON} ticks"),
                "",
            ));
        }
        let horizon = file.horizon.map_or(0, Spanned::into_inner);
        if let Some(moves) = &file.moves
            && *moves.get_ref() == Moves::Legs
            && horizon == 0
        {
            return Err(source.error(moves.span(), "legs need a horizon", "add `horizon = 30`"));
        }
        let NamesFile { tile, x, y } = file.names;
        Ok(Self {
            position: facts(&file.position)?,
            pill: file
                .pill
                .as_ref()
                .map(facts)
                .transpose()?
                .unwrap_or_default(),
            moves: file.moves.map(Spanned::into_inner).unwrap_or_default(),
            follow: file.follow,
            cheapest: file.cheapest,
            partial: file.partial || horizon > 0,
            horizon,
            attempts: file.attempts.map_or(1, u8::from),
            names: [
                name(tile, "c{x}-{y}", &[0, 1])?,
                name(x, "x{x}", &[0])?,
                name(y, "y{y}", &[1])?,
            ],
        })
    }

    /// What an atom says about a place, if it fits one of the `patterns`.
    #[inline]
    pub fn read(
        &self,
        patterns: &[FactPattern],
        task: &Task,
        (predicate, objects): (PredicateId, &[ObjectId]),
    ) -> Option<Coordinates> {
        patterns
            .iter()
            .filter(|pattern| pattern.predicate == predicate)
            .find_map(|pattern| self.read_arguments(pattern, task, objects))
    }

    #[inline(never)]
    fn read_arguments(
        &self,
        pattern: &FactPattern,
        task: &Task,
        objects: &[ObjectId],
    ) -> Option<Coordinates> {
        let mut coordinates = [None; 2];
        for (argument, &object) in pattern.arguments.iter().zip(objects) {
            match argument {
                Argument::Place(named) => {
                    self.names[*named as usize].read(task.object_name(object), &mut coordinates)?
                }
                Argument::Object(name) if name != task.object_name(object) => return None,
                _ => {}
            }
        }
        Some(coordinates)
    }
}

/// Reads one or more facts that together give a tile. A fault is its cause and a hint.
fn read_facts(text: &str, domain: &Domain) -> Result<Vec<FactPattern>, (String, String)> {
    let text = text.to_lowercase();
    let mut facts = Vec::new();
    for fact in text.split(['(', ')']) {
        let mut words = fact.split_whitespace();
        let Some(name) = words.next() else { continue };
        let predicate = domain.predicate(name).ok_or_else(|| {
            (
                format!("the domain has no predicate `{name}`"),
                did_you_mean(name, domain.predicate_names()).unwrap_or_default(),
            )
        })?;
        let argument = |word: &str| match word {
            "?tile" => Argument::Place(Named::Tile),
            "?x" => Argument::Place(Named::Column),
            "?y" => Argument::Place(Named::Row),
            _ if word.starts_with('?') => Argument::Any,
            _ => Argument::Object(word.to_string()),
        };
        let arguments: Vec<Argument> = words.map(argument).collect();
        if arguments.len() != domain.arity(predicate) {
            return Err((
                format!(
                    "`{name}` takes {} arguments, not {}",
                    domain.arity(predicate),
                    arguments.len()
                ),
                String::new(),
            ));
        }
        facts.push(FactPattern {
            predicate,
            arguments,
        });
    }
    let has = |named| {
        facts
            .iter()
            .flat_map(|fact| &fact.arguments)
            .any(|argument| matches!(argument, Argument::Place(other) if *other == named))
    };
    if has(Named::Tile) || has(Named::Column) && has(Named::Row) {
        return Ok(facts);
    }
    Err((
        "this names no place".into(),
        "use ?tile, or both ?x and ?y, as in \"(at ?tile)\"".into(),
    ))
}
