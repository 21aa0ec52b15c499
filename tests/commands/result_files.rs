//! Result files keep everything, and never mix experiments.

use crate::SMALL_MAZE;
use crate::common::Scratch;

type Table = Vec<Vec<String>>;

fn read_table(scratch: &Scratch, name: &str, separator: u8) -> Table {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .from_path(scratch.path(name))
        .unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn write_table(scratch: &Scratch, name: &str, separator: u8, table: &Table) {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_path(scratch.path(name))
        .unwrap();
    table
        .iter()
        .for_each(|row| writer.write_record(row).unwrap());
}

fn column<'a>(table: &'a Table, name: &str) -> Vec<&'a str> {
    let index = table[0].iter().position(|heading| heading == name).unwrap();
    table[1..].iter().map(|row| row[index].as_str()).collect()
}

fn with_maze() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("maze.lay", SMALL_MAZE);
    scratch
}

const PLANNER: &str = "compare --agent planner --maze maze.lay --levels 1";

#[test]
fn whatever_can_change_a_result_has_a_column_and_keeps_experiments_apart() {
    let scratch = with_maze();
    scratch.write("belief.toml", "ghost_speed = 77");
    let words = format!("{PLANNER} --games 2");
    scratch.ok(&format!("{words} --shard 1/2 --csv plain.csv"));
    for (flag, name, shown) in [
        ("--work-limit 1000", "planner_settings", "work=1000"),
        ("--time-limit 2.5", "planner_settings", "time=2.5s"),
        ("--memory-limit 100M", "planner_settings", "memory=100M"),
        ("--optimal", "planner_command", "--optimal"),
        (
            "--agent-rules belief.toml",
            "agent_rules",
            "\"ghost_speed\":77",
        ),
    ] {
        scratch.ok(&format!(
            "{words} {flag} --shard 2/2 --csv other.csv --force"
        ));
        let table = read_table(&scratch, "other.csv", b',');
        assert!(column(&table, name)[0].contains(shown), "{flag}");
        scratch.fails(
            &format!("{words} --csv other.csv"),
            2,
            &["left as it is", name],
        );
        scratch.fails("merge plain.csv other.csv", 2, &["another experiment"]);
    }
}

#[test]
fn added_columns_survive_resuming_and_merging() {
    let scratch = with_maze();
    scratch.ok(&format!("{PLANNER} --games 2 --csv rows.csv"));
    let mut table = read_table(&scratch, "rows.csv", b',');
    for (row, [first, last]) in
        table
            .iter_mut()
            .zip([["Note", "twice"], [" é,\n\"x\"", "=2*B2"], ["", "7"]])
    {
        row.insert(1, first.into());
        row.push(last.into());
    }
    table[2].push("under no heading".into());
    write_table(&scratch, "rows.csv", b',', &table);
    scratch.ok(&format!("{PLANNER} --games 3 --csv rows.csv"));
    scratch.ok("merge rows.csv --csv merged.csv --jsonl merged.jsonl");
    for name in ["rows.csv", "merged.csv"] {
        let table = read_table(&scratch, name, b',');
        assert_eq!(column(&table, "Note"), [" é,\n\"x\"", "", ""]);
        assert_eq!(column(&table, "twice"), ["=2*B2", "7", ""]);
        assert_eq!(column(&table, ""), ["", "under no heading", ""]);
    }

    let lines = scratch
        .read("merged.jsonl")
        .replacen('{', "{\"tags\":[1,2],", 1);
    scratch
        .write("merged.jsonl", lines)
        .ok(&format!("{PLANNER} --games 4 --jsonl merged.jsonl"));
    let first: serde_json::Value = scratch
        .read("merged.jsonl")
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(first["tags"], serde_json::json!([1, 2]));
    assert_eq!(first["twice"], "=2*B2");
}

#[test]
fn a_key_that_looks_like_a_formula_becomes_a_heading_of_text() {
    let scratch = with_maze();
    scratch.ok(&format!("{PLANNER} --games 1 --jsonl rows.jsonl"));
    let row = scratch.read("rows.jsonl").replacen('{', "{\"=1+1\":2,", 1);
    scratch
        .write("rows.jsonl", row)
        .ok("merge rows.jsonl --csv rows.csv");
    assert_eq!(
        column(&read_table(&scratch, "rows.csv", b','), "'=1+1"),
        ["2"]
    );
}

#[test]
fn a_wrong_value_in_a_line_of_json_is_shown_where_it_stands() {
    let scratch = with_maze();
    scratch.ok(&format!("{PLANNER} --games 1 --jsonl rows.jsonl"));
    let wrong = "\"latency\":null";
    let row = scratch.read("rows.jsonl").replace("\"latency\":0", wrong);
    let place = format!("rows.jsonl:1:{}", row.find(wrong).unwrap() + wrong.len());
    scratch
        .write("rows.jsonl", row)
        .fails("merge rows.jsonl", 2, &[&place, wrong]);
}

#[test]
fn a_row_that_the_user_added_is_not_taken_for_a_cut_one() {
    let scratch = with_maze();
    let words = format!("{PLANNER} --games 2 --csv rows.csv");
    scratch.ok(&words);
    let text = scratch.read("rows.csv") + "mean,=AVERAGE(B2:B3)";
    scratch
        .write("rows.csv", &text)
        .fails(&words, 2, &["rows.csv:4:1", "`mean`"]);
    assert_eq!(scratch.read("rows.csv"), text);
}

#[test]
fn entrants_whose_files_are_equal_keep_their_own_games() {
    let scratch = with_maze();
    scratch.ok("new-domain ann");
    scratch.ok("new-domain bob");
    let words = format!("{PLANNER} --games 2 --csv rows.csv --domain");
    scratch.ok(&format!("{words} ann,bob"));
    let rows = scratch.read("rows.csv");
    scratch.fails(&format!("{words} ann,bob"), 0, &["4 of 4 games"]);
    scratch.fails(&format!("{words} ann"), 2, &["only one of"]);
    assert_eq!(scratch.read("rows.csv"), rows);
}

#[test]
fn semicolons_and_decimal_commas_open_and_stay() {
    let scratch = with_maze();
    scratch.ok(&format!("{PLANNER} --games 2 --csv rows.csv"));
    let clean = scratch.ok("merge rows.csv --json");
    let mut table = read_table(&scratch, "rows.csv", b',');
    for cell in table
        .iter_mut()
        .flatten()
        .filter(|cell| cell.parse::<f64>().is_ok())
    {
        *cell = cell.replace('.', ",");
    }
    write_table(&scratch, "rows.csv", b';', &table);
    assert_eq!(scratch.ok("merge rows.csv --json"), clean);
    scratch.ok(&format!("{PLANNER} --games 3 --csv rows.csv"));
    let resumed = read_table(&scratch, "rows.csv", b';');
    let times = column(&resumed, "plan_ms_total");
    assert_eq!(times[..2], column(&table, "plan_ms_total"));
    assert!(times[2].contains(','));
}

#[test]
fn a_rounded_seed_is_named_with_its_row_and_column() {
    let scratch = Scratch::new();
    let words = "compare --agent random --seed 1234567890123456789 --games 2 --csv rows.csv";
    scratch.ok(words);
    let rows = scratch.read("rows.csv");
    for rounded in ["1.23457E+18", "1234567890123450000"] {
        scratch.write("rows.csv", rows.replace("1234567890123456790", rounded));
        for command in [words, "merge rows.csv"] {
            scratch.fails(
                command,
                2,
                &["rows.csv:3:1", "`seed`", rounded, "spreadsheet"],
            );
        }
    }
}

#[test]
fn a_file_over_the_limit_for_whole_files_opens() {
    use std::io::Write;
    let scratch = Scratch::new();
    scratch.ok("compare --agent random --games 300 --jsonl rows.jsonl");
    let padding = " ".repeat(pacplan::files::MAX_FILE_BYTES as usize / 299);
    let mut large = std::fs::File::create(scratch.path("large.jsonl")).unwrap();
    for line in scratch.read("rows.jsonl").lines() {
        writeln!(large, "{line}{padding}").unwrap();
    }
    assert_eq!(
        scratch.ok("merge large.jsonl"),
        scratch.ok("merge rows.jsonl")
    );
}
