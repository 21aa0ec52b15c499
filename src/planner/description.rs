//! Planner files: everything in which one external planner differs from another.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::template::{Placeholder, Template};
use super::{Aim, EMBEDDED, Settings};
use crate::compile::Dialect;
use crate::diagnostic::{Diagnostic, Kind};
use crate::files::{Source, digest, looks_like_path};
use crate::pddl::Feature;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/planners");

const DEFAULT: &str = "default";

/// The names of the external planners whose files are compiled in.
pub fn shipped_names() -> Vec<&'static str> {
    let mut names: Vec<_> = SHIPPED
        .files()
        .filter_map(|file| file.path().file_stem()?.to_str())
        .collect();
    names.sort_unstable();
    names
}

/// A planner file. `docs/planner-files.md` explains its keys.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Description {
    /// The shipped name, or the path of the file.
    #[serde(skip)]
    pub name: String,
    /// The folder of the user's own file.
    #[serde(skip)]
    pub(super) folder: PathBuf,
    /// Of the file's text, for records.
    #[serde(skip)]
    pub(super) digest: String,
    /// One line on the planner and its default search.
    #[serde(default)]
    pub about: String,
    command: Arguments,
    #[serde(default)]
    optimal: bool,
    supports: Option<Vec<Feature>>,
    #[serde(default)]
    no_proofs_with: Vec<Feature>,
    add_wins: Option<bool>,
    max_cost: Option<NonZeroU64>,
    #[serde(default)]
    sorts_names: bool,
    fallback: Option<String>,
    #[serde(default)]
    pub(super) prefers_action_costs: bool,
    time_limit: Option<Seconds>,
    #[serde(default)]
    endings: Vec<EndingRule>,
    #[serde(default)]
    pub(super) env: BTreeMap<String, Template>,
    #[serde(default)]
    pub(super) plan: PlanPlaces,
    #[serde(default)]
    pub(super) find: Find,
    #[serde(default)]
    configurations: BTreeMap<String, Configuration>,
}

/// One way to run a planner.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Configuration {
    /// What selects it after the planner's name and a colon.
    #[serde(skip)]
    pub name: String,
    /// One line on the search.
    #[serde(default)]
    pub about: String,
    pub(super) command: Arguments,
    /// Whether a run that ends by itself proves its plan optimal.
    #[serde(default)]
    pub optimal: bool,
    /// What it takes beyond typed STRIPS; `None` if the file does not say.
    pub supports: Option<Vec<Feature>>,
    /// The name of the configuration to try if this one cannot take a task.
    pub fallback: Option<String>,
    pub(super) time_limit: Option<Seconds>,
    #[serde(default)]
    pub(super) endings: Vec<EndingRule>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Template>")]
pub(super) struct Arguments(pub Vec<Template>);

impl TryFrom<Vec<Template>> for Arguments {
    type Error = &'static str;

    fn try_from(arguments: Vec<Template>) -> Result<Self, Self::Error> {
        match arguments.first() {
            Some(program) if program.names_a_program() => Ok(Self(arguments)),
            Some(_) => {
                Err("the first word of a command is a program's name, its path, or {program}")
            }
            None => Err(
                "a command starts with its program, as in [\"my-planner\", \"{domain}\", \"{problem}\"]",
            ),
        }
    }
}

impl Arguments {
    pub fn has(&self, placeholder: Placeholder) -> bool {
        self.0.iter().any(|argument| argument.has(placeholder))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let time = Duration::try_from_secs_f64(seconds)
            .ok()
            .filter(|time| !time.is_zero());
        time.map(Self)
            .ok_or("a time limit is a positive number of seconds")
    }
}

/// What a run with no valid plan means, if it has one of the exit codes and says the text.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EndingRule {
    exit: Option<Vec<i32>>,
    #[serde(default)]
    says: String,
    pub means: Meaning,
}

impl EndingRule {
    pub fn matches(&self, code: Option<i32>, log: &str) -> bool {
        self.exit
            .as_ref()
            .is_none_or(|codes| code.is_some_and(|code| codes.contains(&code)))
            && log.contains(&self.says)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Meaning {
    Unsolvable,
    GaveUp,
    TimedOut,
    OutOfMemory,
    Unsupported,
    Crashed,
}

/// Where plans appear.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct PlanPlaces {
    /// Names in the call's folder, in which `*` stands for any text.
    pub files: Option<Vec<String>>,
    /// The plan is in the log, after this text.
    pub after: Option<String>,
    /// The planner's own count of the cost follows this text.
    pub cost_after: Option<String>,
}

/// Where `{program}` is, and how to get it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Find {
    /// File names of the program.
    pub programs: Vec<String>,
    /// The program's path from `site-packages`.
    pub in_package: Option<PathBuf>,
    /// What `planners install` gives to pip.
    pub pip: Vec<String>,
    /// Advice for whoever lacks the planner.
    pub hint: Option<String>,
}

impl Description {
    /// A shipped file by its name, or the user's own by its path.
    pub fn load(name: &str) -> Result<Self, Diagnostic> {
        let shipped = SHIPPED
            .files()
            .find(|file| file.path().file_stem() == Some(name.as_ref()));
        let (source, folder) = if let Some(file) = shipped {
            (
                Source::decode(format!("planners/{name}.toml"), file.contents()),
                PathBuf::new(),
            )
        } else if looks_like_path(name) {
            let path = path::absolute(name)
                .map_err(|cause| Diagnostic::io("read", Path::new(name), cause))?;
            (
                Source::read(name)?,
                path.parent().map(Path::to_owned).unwrap_or_default(),
            )
        } else {
            return Err(Diagnostic::unknown(
                "planner",
                name,
                [EMBEDDED].into_iter().chain(shipped_names()),
            ));
        };
        let description = Self {
            name: name.into(),
            folder,
            digest: digest(source.text.lines().map(String::from)),
            ..source.toml()?
        };
        let has_program = description
            .configurations()
            .iter()
            .any(|one| one.command.has(Placeholder::Program));
        if has_program
            && description.find.programs.is_empty()
            && description.find.in_package.is_none()
        {
            let start = source.text.find("{program}").unwrap_or(0);
            let fix = "give `programs` or `in-package` under `[find]`";
            return Err(source.error(
                start..start + "{program}".len(),
                "nothing says where the program is",
                fix,
            ));
        }
        Ok(description)
    }

    /// The default configuration and then the others, each with what it inherits.
    pub fn configurations(&self) -> Vec<Configuration> {
        let others = self.configurations.iter().map(|(name, own)| Configuration {
            name: name.clone(),
            supports: own.supports.clone().or_else(|| self.supports.clone()),
            time_limit: own.time_limit.or(self.time_limit),
            endings: [&own.endings[..], &self.endings].concat(),
            ..own.clone()
        });
        [self.default_configuration()]
            .into_iter()
            .chain(others)
            .collect()
    }

    pub(super) fn default_configuration(&self) -> Configuration {
        Configuration {
            name: DEFAULT.into(),
            about: self.about.clone(),
            command: self.command.clone(),
            optimal: self.optimal,
            supports: self.supports.clone(),
            fallback: self.fallback.clone(),
            time_limit: self.time_limit,
            endings: self.endings.clone(),
        }
    }

    /// As [`Self::choose`], unless that configuration cannot honour the settings.
    pub(super) fn select(
        &self,
        named: Option<&str>,
        settings: &Settings,
    ) -> Result<Configuration, Diagnostic> {
        let chosen = self.choose(named, settings)?;
        let Some(reason) = chosen.refusal(settings) else {
            return Ok(chosen);
        };
        let message = format!("{} {reason}", self.label(&chosen));
        Err(Diagnostic::new(Kind::Unsupported, message))
    }

    /// The configuration that is `named`, or else the one that the settings call for.
    pub(super) fn choose(
        &self,
        named: Option<&str>,
        settings: &Settings,
    ) -> Result<Configuration, Diagnostic> {
        let all = self.configurations();
        let get = |name: &str| all.iter().find(|one| one.name == name);
        let chosen = match named {
            Some(name) => get(name).ok_or_else(|| {
                Diagnostic::unknown(
                    "configuration",
                    name,
                    all.iter().map(|one| one.name.as_str()),
                )
            })?,
            None => {
                let wishes = [
                    (settings.search.is_some(), "search"),
                    (settings.aim == Aim::Optimal && !self.optimal, "optimal"),
                    (settings.aim == Aim::Anytime, "anytime"),
                ];
                wishes
                    .iter()
                    .find(|(wished, _)| *wished)
                    .and_then(|(_, name)| get(name))
                    .unwrap_or(&all[0])
            }
        };
        Ok(chosen.clone())
    }

    /// The configurations to try in turn when `first` cannot take a task.
    pub(super) fn fallbacks(
        &self,
        first: &Configuration,
    ) -> Result<Vec<Configuration>, Diagnostic> {
        let mut chain: Vec<Configuration> = Vec::new();
        while let Some(name) = &chain.last().unwrap_or(first).fallback {
            if *name == first.name || chain.iter().any(|earlier| earlier.name == *name) {
                break;
            }
            chain.push(self.choose(Some(name), &Settings::default())?);
        }
        Ok(chain)
    }

    /// What a configuration is given.
    pub(super) fn accepted_dialect(&self, configuration: &Configuration) -> Dialect {
        let any = Dialect::default();
        Dialect {
            features: configuration.supports.clone().map(BTreeSet::from_iter),
            max_cost: self.max_cost.map_or(any.max_cost, |cost| cost.get() as f64),
            sorts_names: self.sorts_names,
            ..any
        }
    }

    /// Where a configuration's proofs hold.
    pub(super) fn trusted_dialect(&self, configuration: &Configuration) -> Dialect {
        let mut dialect = self.accepted_dialect(configuration);
        dialect.add_wins = self.add_wins.unwrap_or(true);
        dialect.wrong = self.no_proofs_with.iter().copied().collect();
        dialect
    }

    /// What selects one of this planner's configurations.
    pub fn label(&self, configuration: &Configuration) -> String {
        match configuration.name.as_str() {
            DEFAULT => self.name.clone(),
            name => format!("{}:{name}", self.name),
        }
    }
}

impl Configuration {
    fn takes_search(&self) -> bool {
        self.command.has(Placeholder::Search) || self.command.has(Placeholder::SearchWords)
    }

    fn refusal(&self, settings: &Settings) -> Option<&'static str> {
        let has_time_limit = settings.time_limit.is_some() || self.time_limit.is_some();
        if settings.search.is_some() && !self.takes_search() {
            Some("takes no search string")
        } else if settings.search.is_none() && self.takes_search() {
            Some("needs a search string")
        } else if settings.aim == Aim::Optimal && !self.optimal {
            Some("does not prove its plans optimal")
        } else if settings.aim == Aim::Anytime && self.name != "anytime" {
            Some("is not an anytime search")
        } else if self.command.has(Placeholder::TimeLimit) && !has_time_limit {
            Some("needs a time limit")
        } else {
            None
        }
    }
}
