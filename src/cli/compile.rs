//! `pacplan compile`.

use std::path::{Path, PathBuf};

use pacplan::compile::{self, Compiled, Dialect, Refusal};
use pacplan::files::{Generated, Source};
use pacplan::pddl::{Feature, Task, validate};
use pacplan::planner::{self, Aim};
use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::solve::TaskFiles;
use super::{Exit, Failure, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan compile domain.pddl problem.pddl --out strips
  pacplan compile domain.pddl problem.pddl --out task --supports negative-conditions,action-costs
  pacplan compile domain.pddl problem.pddl --out task --planner fast-downward --optimal
  pacplan compile domain.pddl problem.pddl --map-back sas_plan")]
pub struct Args {
    #[command(flatten)]
    files: TaskFiles,
    /// The folder for the compiled domain.pddl and problem.pddl
    #[arg(long, value_name = "DIR", required_unless_present = "map_back")]
    out: Option<PathBuf>,
    /// What the planner takes beyond typed STRIPS, in the words of a planner file [default: nothing]
    #[arg(long, value_name = "FEATURE,..", value_delimiter = ',', value_parser = feature)]
    supports: Vec<Feature>,
    /// Write for this planner or planner file. It need not be installed
    #[arg(long, conflicts_with = "supports")]
    planner: Option<String>,
    /// Keep the cheapest plans the cheapest, even if the task has to grow for that
    #[arg(long)]
    optimal: bool,
    /// Print the task's own plan for a plan of the compiled task. Give the flags that it was compiled with
    #[arg(long, value_name = "PLAN", conflicts_with = "out")]
    map_back: Option<PathBuf>,
}

fn feature(name: &str) -> Result<Feature, serde::de::value::Error> {
    Feature::deserialize(name.trim().into_deserializer())
}

pub fn run(args: Args, force: bool) -> Result<(), Failure> {
    let aim = if args.optimal {
        Aim::Optimal
    } else {
        Aim::Satisficing
    };
    let (dialect, is_optimal) = match &args.planner {
        Some(name) => planner::dialect(name, aim)?,
        None => (Dialect::supporting(args.supports.iter().copied()), false),
    };
    let options = compile::Options {
        optimal: args.optimal || is_optimal,
        ..compile::Options::default()
    };
    let task = args.files.read()?.task;
    let compiled = compile::compile(&task, &dialect, &options).map_err(Refusal::diagnostic)?;
    match (&args.out, &args.map_back) {
        (Some(folder), _) => write(&compiled, folder, &args.files, force),
        (None, Some(plan)) => map_back(&task, &compiled, plan),
        (None, None) => unreachable!("clap asks for one of the two"),
    }
}

fn write(
    compiled: &Compiled,
    folder: &Path,
    inputs: &TaskFiles,
    force: bool,
) -> Result<(), Failure> {
    let texts = [
        ("domain.pddl", &compiled.domain.text),
        ("problem.pddl", &compiled.problem.text),
    ];
    for (name, _) in texts {
        let path = folder.join(name);
        if !force && inputs.includes(&path) {
            return Err(super::guard::input_would_be_replaced(&path).into());
        }
    }
    Generated::open(folder, "compilation", force).write(&texts)?;
    if compiled.is_stuck() {
        output::note("warning: no action of this task can apply or help, so none is written");
    }
    if !compiled.keeps_optimum() {
        output::note(
            "warning: the cheapest plan of the compiled task may not be the cheapest of yours",
        );
    }
    let how = match compiled.grounded_for() {
        Some(reason) => format!("grounded because it has {reason}"),
        None => "not grounded".into(),
    };
    output::print(format_args!(
        "Wrote domain.pddl and problem.pddl in {}: {how}. Actions: {}.",
        folder.display(),
        compiled.action_count()
    ))
}

fn map_back(task: &Task, compiled: &Compiled, file: &Path) -> Result<(), Failure> {
    let (plan, _) = compiled.read_plan(&Source::read(file)?)?;
    let cost = validate(task, &plan)
        .map_err(|fault| Failure::new(Exit::No, format!("the plan is not valid: {fault}")))?;
    output::print(plan.to_ipc(task, cost).trim_end())
}
