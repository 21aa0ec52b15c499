//! Game state to PDDL problem, and plan to route.
//!
//! An encoding is a folder with a domain, a problem template and a mapping. The shipped ones go
//! through the same code as a user's own.

mod forecast;
mod legs;
mod mapping;
mod names;
mod position;
mod route;
mod scene;
mod segments;
mod template;
mod text;
mod variables;

use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

pub use route::{Route, RouteFault};

use crate::diagnostic::Diagnostic;
use crate::files::{Source, looks_like_path};
use crate::game::{Board, State};
use crate::maze::Exits;
use crate::pddl::{Domain, Plan, Task};
use crate::planner::Job;
use mapping::Mapping;
use scene::Scene;
use template::Template;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/domains");

/// The files of an encoding's folder: the domain, the problem template and the mapping.
pub const FILE_NAMES: [&str; 3] = ["domain.pddl", "problem.pddl.jinja", "mapping.toml"];

/// A way of writing Pac-Man in PDDL.
#[derive(Debug)]
pub struct Encoding {
    name: String,
    sources: [Arc<Source>; 3],
    domain: Arc<Domain>,
    template: Template,
    mapping: Arc<Mapping>,
}

/// What a problem is to say besides the board.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    /// Ways out of Pac-Man's tile that are left out of the maze, because a ghost is there.
    pub closed: Exits,
    /// How many problems for this board had no plan.
    pub attempt: u8,
}

/// A board written as PDDL.
pub struct Export {
    /// The domain and the problem, as text and as a checked task.
    pub job: Job,
    scene: Arc<Scene>,
}

impl Encoding {
    /// The names of the shipped encodings.
    pub fn shipped() -> impl Iterator<Item = &'static str> {
        SHIPPED.dirs().filter_map(|folder| folder.path().to_str())
    }

    /// A shipped encoding by its name, or else a folder by its path.
    pub fn open(name: &str) -> Result<Self, Diagnostic> {
        let is_shipped = Self::shipped().any(|shipped| shipped == name);
        if !is_shipped && !looks_like_path(name) {
            return Err(Diagnostic::unknown("domain", name, Self::shipped()));
        }
        let [domain, template, mapping] = FILE_NAMES.map(|file| {
            let path = Path::new(name).join(file);
            match SHIPPED.get_file(&path).filter(|_| is_shipped) {
                Some(shipped) => Ok(Source::decode(
                    path.display().to_string(),
                    shipped.contents(),
                )),
                None => Source::read(path),
            }
        });
        Self::from_sources(name, [domain?, template?, mapping?])
    }

    /// As [`Self::open`], and also a lone domain file. That, or a folder with no template or no mapping, takes what
    /// it lacks from the `lender`.
    pub fn open_with(name: &str, lender: Option<&Self>) -> Result<Self, Diagnostic> {
        let path = Path::new(name);
        let is_shipped = Self::shipped().any(|shipped| shipped == name);
        let is_lone = !is_shipped && path.is_file();
        let lender = match lender {
            Some(lender) if is_lone || !is_shipped && path.is_dir() => lender,
            None if is_lone => {
                let cause = format!("{name} is a lone file, with no problem template");
                let hint = "name a folder that has one as the reference or the template";
                return Err(Diagnostic::invalid(cause).in_file(name).with_hint(hint));
            }
            _ => return Self::open(name),
        };
        let own_or_lent = |index: usize| match path.join(FILE_NAMES[index]) {
            own if own.exists() => Source::read(own),
            _ => Ok(Source::clone(&lender.sources[index])),
        };
        let domain = match is_lone {
            true => Source::read(path)?,
            false => Source::read(path.join(FILE_NAMES[0]))?,
        };
        Self::from_sources(name, [domain, own_or_lent(1)?, own_or_lent(2)?])
    }

    /// An encoding from the texts of [`FILE_NAMES`].
    pub fn from_sources(name: &str, sources: [Source; 3]) -> Result<Self, Diagnostic> {
        let sources = sources.map(Arc::new);
        let domain = Arc::new(Domain::parse(&sources[0])?);
        let template = Template::parse(&sources[1])?;
        let mapping = Arc::new(Mapping::parse(&sources[2], &domain)?);
        Ok(Self {
            name: name.to_string(),
            sources,
            domain,
            template,
            mapping,
        })
    }

    /// The name or path that it was opened by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The checked domain.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// The texts of [`FILE_NAMES`].
    pub fn texts(&self) -> [&str; 3] {
        self.sources.each_ref().map(|source| source.text.as_str())
    }

    /// Whether a plan may leave pills for the next one.
    pub fn is_partial(&self) -> bool {
        self.mapping.partial
    }

    /// Whether its plans deal with the ghosts themselves, over a horizon of predicted moves.
    pub fn is_timed(&self) -> bool {
        self.mapping.horizon > 0
    }

    /// Whether its choices lie in the costs, so that only a cheapest plan will do.
    pub fn wants_cheapest(&self) -> bool {
        self.mapping.cheapest
    }

    /// How many problems, each easier than the last, the template can write for one board.
    pub(crate) fn attempts(&self) -> u8 {
        self.mapping.attempts
    }

    /// Writes the problem for a board, and reads it back as a checked task. Of several attempts it is
    /// the first, which may have no plan: see [`export_solvable`](crate::agent::export_solvable).
    pub fn export(&self, board: Board) -> Result<Export, Diagnostic> {
        self.export_for(board, Request::default())
    }

    pub(crate) fn export_for(&self, board: Board, request: Request) -> Result<Export, Diagnostic> {
        let scene = Arc::new(Scene::new(board, request, self.mapping.clone()));
        let problem = Source::new(
            format!("the problem written by {}", self.sources[1].name),
            self.template.render(&scene)?,
        );
        let task = Task::parse(&self.domain, &problem)?;
        Ok(Export {
            job: Job {
                domain: self.sources[0].clone(),
                problem,
                task,
            },
            scene,
        })
    }
}

impl Export {
    /// Whether the ghosts of `state` stand where the problem had them after `ticks`.
    pub(crate) fn foresaw(&self, state: &State, ticks: u64) -> bool {
        self.scene.foresaw(state, ticks)
    }

    /// Whether a plan that has been followed for so many `ticks` must be made again.
    pub(crate) fn has_expired(&self, ticks: u64) -> bool {
        let follow = self.scene.mapping.follow;
        follow.is_some_and(|most| ticks >= most.get().into())
    }

    /// The moves that a valid `plan` makes, read from how the position fact changes.
    pub fn route(&self, plan: &Plan) -> Result<Route, RouteFault> {
        route::read(&self.scene, &self.job.task, plan)
    }
}
