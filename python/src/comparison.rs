//! The same seeds for several agents.

use std::path::PathBuf;
use std::sync::OnceLock;

use pacplan::agent::{Layer, Routing};
use pacplan::diagnostic::Diagnostic;
use pacplan::experiment::{
    Batch, Entrant, Label, Layout, Record, Results, ResultsFile, Shard, Sweep, Varied,
    named_baseline, summarise,
};
use pacplan::game::World;
use pacplan::view::{self, summary_tables};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator};
use serde::Serialize;

use crate::calls::{Result, detached, warn};
use crate::options::{self, Options};
use crate::own_code::OnError;
use crate::values;

/// The work of `pacplan.compare`. `call` is the text of that call, for the page.
#[pyfunction]
pub fn compare<'py>(
    agents: Vec<(Option<String>, Bound<'py, PyAny>)>,
    vary: Vec<(String, Vec<String>)>,
    call: String,
    options: &Bound<'py, PyDict>,
) -> Result<Comparison> {
    let py = options.py();
    let mut options = Options::new(Some(options));
    let world = options.world()?;
    let roster = options.roster(&agents, OnError::FailTheGame)?;
    let seeds = seeds(&mut options)?;
    let belief = options.object("agent_rules")?;
    let belief = belief.map(|rules| options::rules(Some(&rules), world.rules().clone()));
    let baseline: Option<String> = options.get("baseline")?;
    let jobs: Option<u8> = options.get("jobs")?;
    let csv: Option<PathBuf> = options.get("csv")?;
    options.finish()?;

    let varied = vary.into_iter().map(|(key, values)| Varied { key, values });
    let batch = Batch {
        sweep: Sweep::new(&world, &varied.collect::<Vec<_>>())?,
        entrants: detached(py, || Ok(roster.entrants(&world)?))?,
        belief: belief.transpose()?,
        shard: Shard::WHOLE,
        seeds,
        world,
    };
    batch.check_size()?;
    let mut results = batch.empty_results();
    let baseline = baseline
        .map(|name| named_baseline(results.labels(), &name))
        .transpose()?;
    let threads = jobs.map_or(if runs_python(&batch) { 1 } else { 0 }, usize::from);
    let failed_replan = OnceLock::new();
    detached(py, || {
        let mut file = csv
            .map(|path| ResultsFile::open(&path, Layout::Csv))
            .transpose()?;
        if let Some(file) = &mut file {
            file.resume(&mut results, |seed| batch.has_seed(seed))?;
        }
        let files = file.as_mut_slice();
        Ok(
            batch.run_saving(threads, &mut results, files, |_, play, _| {
                let log = play.agent().strategy().log();
                if let Some(cause) = log.and_then(|log| log.first_failure.as_ref()) {
                    failed_replan.get_or_init(|| cause.clone());
                }
            })?,
        )
    })?;
    let comparison = Comparison {
        world: batch.world,
        results,
        baseline,
        call,
    };
    comparison.warn_of_failures(py, failed_replan.get())?;
    Ok(comparison)
}

fn seeds(options: &mut Options) -> Result<std::ops::Range<u64>> {
    let first: u64 = options.get("seed")?.unwrap_or(0);
    let games: u64 = options.get("games")?.unwrap_or(0);
    let end = first.checked_add(games).filter(|_| games > 0);
    let cause = "give at least one game, and seeds below 2 ** 64";
    Ok(first..end.ok_or_else(|| Diagnostic::invalid(cause))?)
}

/// Python code gets the caller's thread, where Ctrl-C and a debugger reach it.
fn runs_python(batch: &Batch) -> bool {
    let is_own = |Entrant { recipe, .. }: &Entrant| {
        matches!(recipe.routing, Routing::Custom(_)) || matches!(recipe.layer, Layer::Custom(_))
    };
    batch.world.own_ghosts().is_some() || batch.entrants.iter().any(is_own)
}

/// The games of `pacplan.compare`. It prints as tables, and iterates over its rows.
#[pyclass(frozen, module = "pacplan")]
pub struct Comparison {
    world: World,
    results: Results,
    baseline: Option<usize>,
    call: String,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    record: &'a Record,
    #[serde(flatten)]
    label: &'a Label,
}

impl Comparison {
    fn games(&self) -> impl Iterator<Item = Row<'_>> {
        let sets = self.results.sets.iter();
        sets.flat_map(|(label, records)| records.iter().map(move |record| Row { record, label }))
    }

    fn summary_tables(&self) -> Vec<view::Table> {
        summary_tables(&summarise(&self.results.sets, self.baseline))
    }

    fn warn_of_failures(&self, py: Python, failed_replan: Option<&String>) -> PyResult<()> {
        if let Some(cause) = failed_replan {
            let warning = format!("replans failed, and A* look-ahead carried on. One: {cause}");
            warn(py, warning, 1)?;
        }
        for (Label { name, .. }, records) in &self.results.sets {
            let failure = |record: &Record| Some((record.seed, record.failure.clone()?));
            if let Some((seed, cause)) = records.iter().find_map(failure) {
                let warning =
                    format!("games of `{name}` failed, and are in no figure. Seed {seed}: {cause}");
                warn(py, warning, 1)?;
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Comparison {
    /// A dictionary for each game, by the columns of a result file: `pandas.DataFrame(rows)` takes them.
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::plain(py, &self.games().collect::<Vec<_>>())
    }

    /// A dictionary for each agent, with its means and differences, as `compare --json` prints them.
    #[getter]
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::plain(py, &summarise(&self.results.sets, self.baseline))
    }

    /// The printed tables, each a dictionary with its `title`, `header`, `rows` and `notes`.
    #[getter]
    fn tables<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::plain(py, &self.summary_tables())
    }

    /// The text of one web page, with the tables and charts.
    fn html(&self) -> String {
        view::page(&self.world, &self.results, self.baseline, None, &self.call)
    }

    fn _repr_html_(&self) -> String {
        view::excerpt(&self.results, self.baseline)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.rows(py)?.try_iter()
    }

    fn __len__(&self) -> usize {
        self.results.game_count()
    }

    fn __repr__(&self) -> String {
        pacplan::cli::tables_text(self.summary_tables())
    }
}
