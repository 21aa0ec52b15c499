//! A file of each stored format, as each version wrote it, still opens. These files are never made again.

use pacplan::agent::Network;
use pacplan::files::Source;
use pacplan::game::Game;
use serde_json::Value;

use crate::common::{Scratch, project};

fn stored(name: &str) -> Source {
    Source::read(project("tests/data/formats").join(name)).unwrap()
}

fn values(text: &str) -> Vec<Value> {
    serde_json::Deserializer::from_str(text)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_state_and_weights_open_whole() {
    for state in ["state-1.json", "state-1-berkeley.json"].map(stored) {
        let opened = Game::from_json(&state).unwrap();
        assert_eq!(values(&opened.to_json()), values(&state.text));
    }
    let weights = stored("weights-1.json");
    assert_eq!(
        values(&Network::from_json(&weights).unwrap().to_json()),
        values(&weights.text)
    );
}

#[test]
fn a_replay_ends_with_its_score() {
    let scratch = Scratch::new();
    for replay in ["replay-1.json", "replay-1-from-state.json"].map(stored) {
        scratch.write("game.json", &replay.text);
        let result = scratch.json("replay game.json --json");
        assert_eq!(result["score"], values(&replay.text)[0]["score"]);
    }
}

#[test]
fn results_open_whole_and_alike_in_both_forms() {
    for name in ["results-1", "results-2"] {
        let scratch = Scratch::new();
        let stored_rows = values(&stored(&format!("{name}.jsonl")).text);
        for form in ["csv", "jsonl"] {
            scratch.write("old", stored(&format!("{name}.{form}")).text);
            scratch.ok(&format!("merge old --jsonl from-{form}"));
            let rows = values(&scratch.read(&format!("from-{form}")));
            assert_eq!(rows.len(), stored_rows.len());
            for (row, stored_row) in rows.iter().zip(&stored_rows) {
                let cells = stored_row.as_object().unwrap();
                for (column, value) in cells.iter().filter(|(column, _)| *column != "version") {
                    assert_eq!(&row[column], value, "{name}.{form}: {column}");
                }
            }
        }
    }
}

#[test]
fn results_that_a_spreadsheet_saved_again_give_the_same_summary() {
    let (scratch, csv) = (Scratch::new(), stored("results-1.csv"));
    let clean = scratch.write("rows.csv", &csv.text).ok("merge rows.csv");
    for separator in *b";\t" {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(separator)
            .from_writer(Vec::new());
        for row in csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(csv.text.as_bytes())
            .records()
        {
            writer.write_record(&row.unwrap()).unwrap();
        }
        let text = String::from_utf8(writer.into_inner().unwrap())
            .unwrap()
            .replacen("seed", "Seed", 1);
        assert_eq!(
            scratch
                .write("rows.csv", text.trim_end())
                .ok("merge rows.csv"),
            clean
        );
    }
}
