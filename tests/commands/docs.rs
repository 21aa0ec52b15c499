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

/// The anchors that GitHub gives to the headings of a page.
fn anchors(text: &str) -> Vec<String> {
    let prose = text.split("```").step_by(2).flat_map(str::lines);
    let headings = prose.filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        let is_dropped = |letter: char| !letter.is_alphanumeric() && !" -_".contains(letter);
        words.replace(is_dropped, "").replace(' ', "-")
    };
    headings.map(anchor).collect()
}

#[test]
fn the_links_between_pages_lead_somewhere() {
    let files = std::fs::read_dir(project("docs")).unwrap();
    let mut pages: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.push(project("README.md"));
    let mut broken = Vec::new();
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_anchor =
                || anchors(&std::fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            if !target.exists() || !anchor.is_empty() && !has_anchor() {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
