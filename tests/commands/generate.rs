//! `generate`, and the files that ship in `problems/`.

use std::fs;

use crate::common::{Scratch, project};

#[test]
fn the_shipped_problems_are_what_their_commands_give() {
    let scratch = Scratch::new();
    let notes = fs::read_to_string(project("problems/README.md")).unwrap();
    let commands: Vec<&str> = notes
        .lines()
        .filter_map(|line| line.strip_prefix("pacplan "))
        .collect();
    assert_eq!(commands.len(), 3);
    for words in commands {
        scratch.ok(words);
        let folder = words.rsplit(' ').next().unwrap();
        let files = |path| {
            let read = |entry: fs::DirEntry| {
                (entry.file_name(), fs::read_to_string(entry.path()).unwrap())
            };
            fs::read_dir(path)
                .unwrap()
                .map(|entry| read(entry.unwrap()))
                .filter(|(name, _)| name != ".pacplan-generated")
                .collect::<std::collections::BTreeMap<_, _>>()
        };
        assert!(
            files(scratch.path(folder)) == files(project(folder)),
            "{folder} is stale"
        );
    }
}

#[test]
fn a_set_rises_in_difficulty_and_its_index_has_each_optimum() {
    let scratch = Scratch::new();
    for (folder, flags) in [
        ("mazes", "--size 30x24"),
        ("play", "--from-play --domain corridors"),
    ] {
        scratch.ok(&format!(
            "generate set --count 4 --seed 77 {flags} --out {folder}"
        ));
        let mut reader =
            csv::Reader::from_path(scratch.path(&format!("{folder}/index.csv"))).unwrap();
        let rows: Vec<std::collections::HashMap<String, String>> =
            reader.deserialize().map(Result::unwrap).collect();
        assert!(
            rows.len() == 4 && rows.is_sorted_by_key(|row| row["pills"].parse::<u32>().unwrap())
        );
        for row in rows {
            let plan = scratch.ok(&format!(
                "solve {folder}/domain.pddl {folder}/{} --optimal",
                row["problem"]
            ));
            assert!(
                plan.ends_with(&format!("; cost = {}\n", row["best_moves"])),
                "{row:?}"
            );
        }
    }
}

#[test]
fn a_large_maze_gets_a_route_and_a_bound() {
    let scratch = Scratch::new();
    scratch.ok("generate maze --size 90x90 --out large.lay");
    scratch.ok("export --maze large.lay --out .");
    let solution = scratch.json("solve domain.pddl problem.pddl --json");
    let [cost, bound] = ["cost", "lower_bound"].map(|key| solution[key].as_f64().unwrap());
    let pills = scratch.read("large.lay").matches(['.', 'o']).count() as f64;
    assert!(
        pills <= bound && bound <= cost && cost < 1.1 * bound,
        "{pills} pills, {bound} to {cost}"
    );
}
