//! The numbers of a game, and reading them from text.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantNames;
use toml::{Spanned, Value};

use super::{GhostKind, Mechanics, RuleSet};
use crate::diagnostic::{Diagnostic, Span};
use crate::files::{Source, looks_like_path};
use crate::maze::MAX_GHOSTS;

/// The highest speed of a ghost, in percent of Pac-Man's.
pub(super) const MAX_SPEED: u16 = 400;

/// How "within three tiles" is measured.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ThreatShape {
    /// In moves along the corridors.
    Path,
    /// In columns and rows, through walls.
    Box,
}

/// A rule set and its numbers. Speeds are percentages of Pac-Man's one tile a tick.
///
/// The fields are the keys of a rules file. A [`World`](super::World) accepts only rules that pass
/// [`Rules::check`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Value>")]
pub struct Rules {
    /// How the game scores, ends and moves.
    #[serde(skip_serializing_if = "RuleSet::is_paper")]
    pub base: RuleSet,
    /// How the ghosts choose their way, if not as the rule set's own do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ghosts: Option<GhostKind>,
    /// How many ghosts play, if not all of the maze's. More than it has share their starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ghost_count: Option<u16>,
    /// Pac-Man's lives.
    pub lives: u16,
    /// The speed of a ghost.
    pub ghost_speed: u16,
    /// The speed of a frightened ghost.
    pub frightened_speed: u16,
    /// Blinky's speed late in a level.
    pub blinky_fast_speed: u16,
    /// The percentage of a level's pills after which Blinky speeds up.
    pub blinky_fast_after: u16,
    /// The probability that one of the paper's ghosts moves at random at a junction.
    pub random_move: f64,
    /// How long a power pill lasts.
    pub fright_ticks: u16,
    /// How long an eaten ghost is out of play, its way back to the nest included.
    pub nest_ticks: u16,
    /// The time between ghosts leaving the nest at the start of a level or a life.
    pub release_ticks: u16,
    /// The Manhattan distance within which Inky copies Blinky.
    pub inky_near: u16,
    /// How the paper's "within three tiles" is read. It is stored with the rules; no tick uses it.
    pub threat_shape: ThreatShape,
    /// A level may last this many ticks for each floor tile of its maze.
    pub level_ticks_per_tile: u16,
}

/// A rule that is a whole number: its key, its range and its field.
type Number = (
    &'static str,
    RangeInclusive<u16>,
    fn(&mut Rules) -> &mut u16,
);

#[rustfmt::skip]
const NUMBERS: [Number; 10] = [
    ("lives", 1..=99, |rules| &mut rules.lives),
    ("ghost_speed", 0..=MAX_SPEED, |rules| &mut rules.ghost_speed),
    ("frightened_speed", 0..=MAX_SPEED, |rules| &mut rules.frightened_speed),
    ("blinky_fast_speed", 0..=MAX_SPEED, |rules| &mut rules.blinky_fast_speed),
    ("blinky_fast_after", 0..=100, |rules| &mut rules.blinky_fast_after),
    ("fright_ticks", 0..=10_000, |rules| &mut rules.fright_ticks),
    ("nest_ticks", 0..=10_000, |rules| &mut rules.nest_ticks),
    ("release_ticks", 0..=1_000, |rules| &mut rules.release_ticks),
    ("inky_near", 0..=1_024, |rules| &mut rules.inky_near),
    ("level_ticks_per_tile", 1..=1_000, |rules| &mut rules.level_ticks_per_tile),
];
const OTHER_KEYS: [&str; 5] = [
    "base",
    "ghosts",
    "ghost_count",
    "random_move",
    "threat_shape",
];
const GHOST_COUNTS: RangeInclusive<u16> = 0..=MAX_GHOSTS as u16;

impl Default for Rules {
    fn default() -> Self {
        Self::paper()
    }
}

impl Rules {
    /// The paper's game. It leaves these numbers open; ours are calibrated to its Table I.
    pub fn paper() -> Self {
        Self {
            base: RuleSet::Paper,
            ghosts: None,
            ghost_count: None,
            lives: 3,
            ghost_speed: 102,
            frightened_speed: 30,
            blinky_fast_speed: 107,
            blinky_fast_after: 40,
            random_move: 0.02,
            fright_ticks: 50,
            nest_ticks: 50,
            release_ticks: 15,
            inky_near: 5,
            threat_shape: ThreatShape::Box,
            level_ticks_per_tile: 30,
        }
    }

    /// The game of the UC Berkeley Pac-Man projects.
    pub fn berkeley() -> Self {
        Self {
            base: RuleSet::Berkeley,
            lives: 1,
            ghost_speed: 100,
            frightened_speed: 50,
            blinky_fast_speed: 100,
            blinky_fast_after: 100,
            fright_ticks: 40,
            nest_ticks: 0,
            release_ticks: 0,
            ..Self::paper()
        }
    }

    /// A rule set with its own numbers.
    pub fn of(base: RuleSet) -> Self {
        match base {
            RuleSet::Paper => Self::paper(),
            RuleSet::Berkeley => Self::berkeley(),
        }
    }

    /// A rule set by its name, or else a rules file by its path.
    pub fn open(name: &str) -> Result<Self, Diagnostic> {
        match read_name("rule set", name) {
            Ok(base) => Ok(Self::of(base)),
            Err(_) if looks_like_path(name) => Self::parse(&Source::read(name)?),
            Err(unknown) => Err(unknown),
        }
    }

    /// Reads TOML. A key that is left out keeps the value that it has in the `base`.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let table: BTreeMap<Spanned<String>, Spanned<Value>> = source.toml()?;
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| precedence(key.get_ref()));
        let mut rules = Self::default();
        for (key, value) in entries {
            let is_known = Self::keys().any(|known| known == key.get_ref());
            let place = if is_known { value.span() } else { key.span() };
            let locate = |fault: Diagnostic| {
                fault
                    .in_file(&source.name)
                    .at(Span::new(&source.text, place))
            };
            rules
                .assign(key.get_ref(), value.get_ref())
                .map_err(locate)?;
        }
        Ok(rules)
    }

    /// The names of the rules.
    pub fn keys() -> impl Iterator<Item = &'static str> + Clone {
        let numbers = NUMBERS.into_iter().map(|(key, ..)| key);
        OTHER_KEYS.into_iter().chain(numbers)
    }

    /// Sets one rule from text, as in `set("ghost_speed", "110")` or `set("ghosts", "random")`.
    /// Setting `base` gives every other rule that rule set's value, and raising `ghost_speed` raises
    /// `blinky_fast_speed` by as much.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Diagnostic> {
        let value = value.trim();
        self.assign(key, &value.parse().unwrap_or_else(|_| value.into()))
    }

    /// [Sets](Rules::set) several rules. As in a rules file, their order makes no difference.
    pub fn set_all(&mut self, entries: &[(String, String)]) -> Result<(), Diagnostic> {
        let mut entries: Vec<_> = entries.iter().collect();
        entries.sort_by_key(|(key, _)| precedence(key));
        (entries.into_iter()).try_for_each(|(key, value)| self.set(key, value))
    }

    /// Refuses a number that is out of its range.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let mut copy = self.clone();
        for (key, range, field) in NUMBERS {
            read_number(key, &(*field(&mut copy) as i64).into(), range)?;
        }
        if let Some(count) = self.ghost_count {
            read_number("ghost_count", &i64::from(count).into(), GHOST_COUNTS)?;
        }
        read_probability("random_move", &self.random_move.into())?;
        Ok(())
    }

    /// How the game scores, ends and moves.
    pub fn mechanics(&self) -> &'static Mechanics {
        self.base.mechanics()
    }

    /// How the ghosts choose their way.
    pub fn ghost_kind(&self) -> GhostKind {
        self.ghosts.unwrap_or(own_ghosts(self.base))
    }

    fn assign(&mut self, key: &str, value: &Value) -> Result<(), Diagnostic> {
        let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
        match key {
            "base" => *self = Self::of(read_name("rule set", &text)?),
            "ghosts" if value.is_integer() => {
                let cause = "`ghosts` says how the ghosts behave";
                return Err(Diagnostic::invalid(cause).with_hint("their number is `ghost_count`"));
            }
            "ghosts" => {
                // Naming the rule set's own ghosts gives the same rules as leaving them out.
                let kind = read_name("kind of ghosts", &text)?;
                self.ghosts = (kind != own_ghosts(self.base)).then_some(kind);
            }
            "ghost_count" => self.ghost_count = Some(read_number(key, value, GHOST_COUNTS)?),
            "random_move" => self.random_move = read_probability(key, value)?,
            "threat_shape" => self.threat_shape = read_name("threat shape", &text)?,
            _ => {
                let (_, range, field) = NUMBERS
                    .into_iter()
                    .find(|(known, ..)| *known == key)
                    .ok_or_else(|| Diagnostic::unknown("rule", key, Self::keys()))?;
                let number = read_number(key, value, range)?;
                if key == "ghost_speed" {
                    // Otherwise Blinky would slow down where he should speed up.
                    let rise = number.saturating_sub(self.ghost_speed);
                    self.blinky_fast_speed =
                        self.blinky_fast_speed.saturating_add(rise).min(MAX_SPEED);
                }
                *field(self) = number;
            }
        }
        Ok(())
    }
}

impl TryFrom<BTreeMap<String, Value>> for Rules {
    type Error = Diagnostic;

    fn try_from(table: BTreeMap<String, Value>) -> Result<Self, Diagnostic> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| precedence(key));
        let mut rules = Self::default();
        for (key, value) in entries {
            rules.assign(key, value)?;
        }
        Ok(rules)
    }
}

/// A key that sets others comes before them, wherever it stands in a file.
fn precedence(key: &str) -> u8 {
    match key {
        "base" => 0,
        "ghost_speed" => 1,
        _ => 2,
    }
}

fn own_ghosts(base: RuleSet) -> GhostKind {
    match base {
        RuleSet::Paper => GhostKind::Paper,
        RuleSet::Berkeley => GhostKind::Random,
    }
}

fn read_name<T: FromStr + VariantNames>(what: &str, name: &str) -> Result<T, Diagnostic> {
    name.to_lowercase()
        .parse()
        .map_err(|_| Diagnostic::unknown(what, name, T::VARIANTS.iter().copied()))
}

fn read_number(key: &str, value: &Value, range: RangeInclusive<u16>) -> Result<u16, Diagnostic> {
    let bounds = f64::from(*range.start())..=f64::from(*range.end());
    as_number(value)
        .filter(|number| number.fract() == 0.0 && bounds.contains(number))
        .map(|number| number as u16)
        .ok_or_else(|| {
            let wanted = format!("a whole number from {} to {}", range.start(), range.end());
            out_of_range(key, value, &wanted)
        })
}

fn read_probability(key: &str, value: &Value) -> Result<f64, Diagnostic> {
    as_number(value)
        .filter(|number| (0.0..=1.0).contains(number))
        .ok_or_else(|| out_of_range(key, value, "a number from 0 to 1"))
}

fn as_number(value: &Value) -> Option<f64> {
    let whole = value.as_integer().map(|whole| whole as f64);
    value.as_float().or(whole)
}

fn out_of_range(key: &str, value: &Value, wanted: &str) -> Diagnostic {
    let cause = format!("`{key}` cannot be {value}: give {wanted}");
    Diagnostic::invalid(cause)
}
