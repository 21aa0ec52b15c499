//! The commands in the docs work as written.

use crate::common::{Run, Scratch, project};

/// Runs a page's `sh` blocks, in order, in one empty folder. A block marked `console` needs more than pacplan.
fn run_blocks(page: &str) -> String {
    let text = std::fs::read_to_string(project(page)).unwrap();
    let script: String = text
        .split("```sh\n")
        .skip(1)
        .map(|rest| rest.split_once("```").unwrap().0)
        .collect();
    assert!(script.contains("pacplan "), "{page} has no commands");
    let run = Run::of(&mut Scratch::new().shell(&format!("set -ex\n{script}")));
    assert_eq!(run.code, 0, "{page}\n{}\n{}", run.stdout, run.stderr);
    run.stdout
}

#[test]
fn the_tutorial_builds_a_domain_that_passes_and_plays() {
    let output = run_blocks("docs/tutorial.md");
    for part in [
        "my-domain: failed",
        "not-shortest",
        "my-domain: passed",
        "Planner embedded on my-domain",
        "class/ada.pddl: passed",
        "yours lets Pac-Man step onto a ghost with no capsule",
    ] {
        assert!(output.contains(part), "{part}: {output}");
    }
}

#[test]
fn the_manuals_commands_run() {
    for page in [
        "README.md",
        "docs/agents.md",
        "docs/checking.md",
        "docs/commands.md",
        "docs/compilation.md",
        "docs/encodings.md",
        "docs/experiments.md",
        "docs/game.md",
        "docs/marking.md",
        "docs/mazes.md",
        "docs/pddl.md",
        "docs/planners.md",
        "docs/replays.md",
        "docs/results.md",
        "docs/solver.md",
        "docs/templates.md",
        "docs/temporal.md",
        "docs/timed.md",
    ] {
        run_blocks(page);
    }
}

#[test]
fn the_links_between_pages_lead_somewhere() {
    let pages = std::fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for page in pages
        .chain([project("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
    {
        let text = std::fs::read_to_string(&page).unwrap();
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(
                target.starts_with("http") || page.with_file_name(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
