//! The source keeps to the rules of `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::project;

/// A file of the library, without its comments and its unit tests.
struct Code {
    path: PathBuf,
    module: String,
    text: String,
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| rust_files(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

/// Every module but the command line, which is the last layer.
fn library() -> Vec<Code> {
    let root = project("src");
    let mut all = Vec::new();
    for path in rust_files(&root) {
        let top = path.strip_prefix(&root).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs").to_string();
        if ["lib", "main", "bin", "cli"].contains(&&*module) || path.ends_with("tests.rs") {
            continue;
        }
        let whole = fs::read_to_string(&path).unwrap();
        let code = whole.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<&str> = code
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        let text = code.join("\n");
        all.push(Code { path, module, text });
    }
    assert!(!all.is_empty());
    all
}

/// The modules of each row of the page's table.
fn layers() -> Vec<Vec<String>> {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Module"));
    let rows = table.skip(2).take_while(|line| line.starts_with('|'));
    let modules = |row: &str| {
        let first_cell = row.split('|').nth(1).unwrap();
        first_cell
            .split('`')
            .skip(1)
            .step_by(2)
            .map(String::from)
            .collect()
    };
    rows.map(modules).collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let layers = layers();
    let layer_of = |module: &str| {
        let found = layers
            .iter()
            .position(|row| row.iter().any(|name| name == module));
        found.unwrap_or_else(|| panic!("`{module}` is not in the table of docs/architecture.md"))
    };
    for Code { path, module, text } in library() {
        let own_layer = layer_of(&module);
        for import in text.split("crate::").skip(1) {
            // As in `crate::game::World`, or `crate::{files, view}`.
            let parts = match import.strip_prefix('{') {
                Some(list) => list.split(';').next().unwrap().split(',').collect(),
                None => vec![import],
            };
            for part in parts {
                let is_end = |letter: char| !letter.is_alphanumeric() && letter != '_';
                let name = part.trim_start().split(is_end).next().unwrap();
                let is_module = layers.iter().flatten().any(|known| known == name);
                let is_allowed = !is_module || name == module || layer_of(name) < own_layer;
                assert!(is_allowed, "{} imports `{name}`", path.display());
            }
        }
    }
}

#[test]
fn the_library_neither_prints_nor_exits() {
    for Code { path, text, .. } in library() {
        for call in ["print!(", "println!(", "dbg!(", "process::exit("] {
            assert!(!text.contains(call), "{} has {call}", path.display());
        }
    }
}

/// Python shows the same messages. A text that is just a flag is an argument of some program.
#[test]
fn no_message_of_the_library_names_a_flag() {
    let is_flag = |word: &str| {
        let name = word.trim_start_matches('`').strip_prefix("--");
        name.is_some_and(|name| name.starts_with(char::is_alphabetic))
    };
    for Code { path, text, .. } in library() {
        for quoted in text
            .lines()
            .flat_map(|line| line.split('"').skip(1).step_by(2))
        {
            let words: Vec<&str> = quoted.split_whitespace().collect();
            let names_a_flag = words.len() > 1 && words.into_iter().any(is_flag);
            assert!(!names_a_flag, "{}: {quoted}", path.display());
        }
    }
}
