//! The mutation test of `check-domain --reference`: every small change to a course model is marked, and a search that
//! shares neither code nor boards with the marking says whether it changed the behaviour.
#![allow(dead_code, reason = "the tests and the bench each use a part of this")]

mod judge;
pub mod tree;

use std::path::{Path, PathBuf};

use pacplan::encoding::Encoding;
use pacplan::experiment::{Grade, Reference};
use pacplan::files::Source;
use pacplan::game::{Rules, State, World};
use pacplan::maze::Maze;
use tree::Tree;

pub const MODELS: [&str; 3] = ["charm", "countdown", "ghosts-first"];

pub const LONGEST_CORRIDOR: usize = 6;

/// What became of a model's mutants.
#[derive(Debug, Default)]
pub struct Tally {
    pub mutants: usize,
    /// Those that change behaviour, and fail.
    pub caught: usize,
    /// Those that change behaviour, and do not.
    pub missed: Vec<String>,
    /// Those that keep it, and pass.
    pub passed: usize,
    /// Those that keep it, and fail for an argument of the wrong type.
    pub ill_typed: usize,
    /// Those that keep it, and do not pass for another reason.
    pub wrongly_failed: Vec<String>,
}

pub fn data(path: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/marking");
    folder.join(path)
}

pub fn course_model(name: &str) -> Encoding {
    Encoding::open(data("course").join(name).to_str().unwrap()).unwrap()
}

pub fn with_domain(model: &Encoding, domain: &Tree) -> Encoding {
    let [_, template, mapping] = model.texts();
    let texts = [&domain.to_string(), template, mapping];
    Encoding::from_sources("mutant", texts.map(|text| Source::new("mutant", text))).unwrap()
}

/// Marks one in `stride` of a model's mutants. The judge's corridors have up to `length` tiles, and it
/// tries those up to [`LONGEST_CORRIDOR`] before it says that a difference which was found is none.
pub fn run(name: &str, fright_ticks: u16, stride: usize, length: usize) -> Tally {
    let model = course_model(name);
    let rules = Rules {
        fright_ticks,
        ..Rules::paper()
    };
    let world = World::paper().with_rules(rules.clone()).unwrap();
    let reference = Reference::new(&model, &world, 20, 0).unwrap();
    let problem = |layout: &String| {
        let maze = Maze::parse(&Source::new("judged", layout)).unwrap();
        let world = World::new(vec![maze], rules.clone(), 1).unwrap();
        let export = model.export(world.board(&State::new(&world))).unwrap();
        Tree::parse(&export.job.problem.text)
    };
    let problems: Vec<Tree> = layouts(LONGEST_CORRIDOR).iter().map(problem).collect();
    let short_ones = layouts(length).len();
    let original = Tree::parse(model.texts()[0]);
    let mut tally = Tally::default();
    for (change, mutant) in tree::mutants(&original).into_iter().step_by(stride) {
        tally.mutants += 1;
        let verdict = reference.check(&with_domain(&model, &mutant));
        let is_alike = |problem| judge::behave_alike([&original, &mutant], problem);
        let judged = match verdict.findings.is_empty() {
            true => &problems[..short_ones],
            false => &problems[..],
        };
        match (judged.iter().all(is_alike), verdict.grade()) {
            (false, Grade::Failed) => tally.caught += 1,
            (false, _) => tally.missed.push(change),
            (true, Grade::Passed) => tally.passed += 1,
            (true, Grade::Failed) if verdict.findings.is_empty() => tally.ill_typed += 1,
            (true, _) => {
                let details = verdict.findings.values().map(|finding| &finding.detail);
                let details: Vec<_> = details.collect();
                tally.wrongly_failed.push(format!("{change}: {details:?}"));
            }
        }
    }
    tally
}

/// Every corridor of up to four tiles and every square of four, with Pac-Man and a pill. Then every longer corridor
/// with Pac-Man at one end and a pill at the other.
fn layouts(length: usize) -> Vec<String> {
    let mut layouts = Vec::new();
    let mut rows = vec![String::new()];
    for tiles in 1..=length {
        let longer = |row: &String| ['P', '.', 'o', 'G', ' '].map(|tile| format!("{row}{tile}"));
        rows = rows.iter().flat_map(longer).collect();
        for row in &rows {
            let is_board = row.matches('P').count() == 1 && row.contains('.');
            if is_board && (tiles <= 4 || row.starts_with('P') && row.ends_with('.')) {
                let wall = "%".repeat(tiles + 2);
                layouts.push(format!("{wall}\n%{row}%\n{wall}"));
            }
            if is_board && tiles == 4 {
                layouts.push(format!("%%%%\n%{}%\n%{}%\n%%%%", &row[..2], &row[2..]));
            }
        }
    }
    layouts
}
