//! `pacplan planners`: what is found, where, and how to get the rest.

use std::path::PathBuf;
use std::sync::Arc;

use pacplan::pddl::Feature;
use pacplan::planner::{self, Description, EMBEDDED};
use serde::Serialize;

use super::interrupt::Stoppable;
use super::{Failure, output};

const EXAMPLES: &str = "\
Examples:
  pacplan planners
  pacplan planners show fast-downward my-planner.toml
  pacplan planners install fast-downward pyperplan";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print the list as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Describe only these planners, with each of their configurations
    #[command(after_help = EXAMPLES)]
    Show {
        /// Names of planners, or paths of planner files
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
    /// Install pinned versions from PyPI into a private environment under your data folder
    #[command(after_help = EXAMPLES)]
    Install {
        /// Names of planners, or paths of planner files
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
}

#[derive(Serialize)]
struct Entry {
    name: String,
    found: bool,
    path: Option<PathBuf>,
    /// What is missing, and how to get it.
    missing: Option<String>,
    /// The default one is first.
    configurations: Vec<ConfigurationEntry>,
}

#[derive(Serialize)]
struct ConfigurationEntry {
    name: String,
    about: String,
    optimal: bool,
    /// `None` if there is no list: every task is accepted.
    supports: Option<Vec<Feature>>,
    /// The configuration that is tried if this one cannot take a task.
    fallback: Option<String>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let all = || {
        [EMBEDDED]
            .into_iter()
            .chain(planner::shipped_names())
            .map(String::from)
            .collect()
    };
    let in_full = matches!(args.action, Some(Action::Show { .. }));
    let names: Vec<String> = match args.action {
        None => all(),
        Some(Action::Show { names }) => names,
        Some(Action::Install { names }) => install(&names).map(|()| names)?,
    };
    let entries = names
        .iter()
        .map(|name| entry(name))
        .collect::<Result<Vec<_>, _>>()?;
    if args.json {
        return output::print_json(&serde_json::json!({ "planners": entries }));
    }
    output::print(
        entries
            .iter()
            .map(|entry| text(entry, in_full))
            .collect::<Vec<_>>()
            .join("\n\n"),
    )
}

fn install(names: &[String]) -> Result<(), Failure> {
    let external = names.iter().filter(|name| *name != EMBEDDED);
    let descriptions = external
        .map(|name| Description::load(name))
        .collect::<Result<Vec<_>, _>>()?;
    if descriptions.is_empty() {
        return Ok(());
    }
    if let Some(folder) = planner::own_environment() {
        output::note(format_args!(
            "Installing {} into {}",
            names.join(", "),
            folder.display()
        ));
    }
    let running = Stoppable::new(Arc::default());
    Ok(planner::install(&descriptions, &running.stop)?)
}

fn entry(name: &str) -> Result<Entry, Failure> {
    if name == EMBEDDED {
        let configurations = [
            ("", "pacplan's own planner", false),
            (":anytime", "better plans until the time limit", false),
            (":optimal", "a plan of least cost", true),
        ];
        let configurations = configurations.map(|(suffix, about, optimal)| ConfigurationEntry {
            name: format!("{name}{suffix}"),
            about: about.into(),
            optimal,
            supports: None,
            fallback: None,
        });
        let configurations = configurations.into();
        return Ok(Entry {
            name: name.into(),
            found: true,
            path: None,
            missing: None,
            configurations,
        });
    }
    let description = Description::load(name)?;
    let place = description.locate();
    let configurations = description
        .configurations()
        .into_iter()
        .map(|configuration| ConfigurationEntry {
            name: description.label(&configuration),
            fallback: configuration
                .fallback
                .map(|other| format!("{name}:{other}")),
            about: configuration.about,
            optimal: configuration.optimal,
            supports: configuration.supports,
        });
    Ok(Entry {
        name: name.into(),
        found: place.is_ok(),
        missing: place.as_ref().err().map(ToString::to_string),
        // JSON has no way to write a path that is not Unicode.
        path: place
            .ok()
            .map(|path| path.to_string_lossy().into_owned().into()),
        configurations: configurations.collect(),
    })
}

fn text(entry: &Entry, in_full: bool) -> String {
    let default = &entry.configurations[0];
    let others = &entry.configurations[1..];
    let mut lines = vec![heading(default)];
    lines.push(match (&entry.path, &entry.missing) {
        (_, Some(missing)) => format!("  missing:  {}", missing.replace('\n', "\n            ")),
        (Some(path), _) => format!("  found:    {}", path.display()),
        _ => "  found:    built in".into(),
    });
    lines.push(format!("  supports: {}", supported(default)));
    let is_fallback = |other: &&ConfigurationEntry| Some(&other.name) == default.fallback.as_ref();
    if let Some(fallback) = others.iter().find(is_fallback) {
        lines.push(format!(
            "  fallback: {}{}",
            fallback.name,
            gain(default, fallback)
        ));
    }
    if in_full {
        for other in others {
            lines.push(format!("  {}", heading(other)));
            lines.extend(
                (other.supports != default.supports)
                    .then(|| format!("    supports: {}", supported(other))),
            );
        }
    } else if !others.is_empty() {
        let names: Vec<&str> = others.iter().map(|other| other.name.as_str()).collect();
        lines.push(format!("  also:     {}", names.join(", ")));
    }
    lines.join("\n")
}

/// What a `fallback` supports and the `default` does not.
fn gain(default: &ConfigurationEntry, fallback: &ConfigurationEntry) -> String {
    let is_new = |feature: &&Feature| default.supports.iter().any(|own| !own.contains(feature));
    let features = fallback.supports.iter().flatten().filter(is_new);
    let names: Vec<String> = features.map(Feature::to_string).collect();
    if names.is_empty() {
        String::new()
    } else {
        format!(", for {}", names.join(", "))
    }
}

fn heading(configuration: &ConfigurationEntry) -> String {
    let ConfigurationEntry {
        name,
        about,
        optimal,
        ..
    } = configuration;
    let dash = if about.is_empty() { "" } else { " - " };
    let optimal = if *optimal { " (optimal)" } else { "" };
    format!("{name}{dash}{about}{optimal}")
}

fn supported(configuration: &ConfigurationEntry) -> String {
    let Some(features) = &configuration.supports else {
        return "any task that pacplan reads".into();
    };
    let names: Vec<String> = ["typed STRIPS".into()]
        .into_iter()
        .chain(features.iter().map(Feature::to_string))
        .collect();
    names.join(", ")
}
