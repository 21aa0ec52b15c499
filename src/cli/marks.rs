//! What `check-domain` says of each model: a line, a page and a row.

use std::collections::{BTreeMap, HashSet};
use std::path::{Component, Path};

use pacplan::check::is_error;
use pacplan::diagnostic::{Diagnostic, counted};
use pacplan::experiment::{Disagreement, Grade, Verdict};
use pacplan::files;

use super::Exit;
use super::check::labelled;

/// File systems allow 255 bytes, and a character takes up to four.
const LONGEST_PAGE_NAME: usize = 60;

pub struct Mark {
    /// As it was typed.
    pub name: String,
    /// The error is why the files could not be read.
    pub verdict: Result<Verdict, Diagnostic>,
}

impl Mark {
    fn result(&self) -> &'static str {
        (self.verdict.as_ref()).map_or("unreadable", |verdict| verdict.grade().into())
    }

    pub fn exit(&self) -> Exit {
        match self.verdict.as_ref().map(Verdict::grade) {
            Ok(Grade::Passed) => Exit::Done,
            Ok(Grade::Failed) => Exit::No,
            Ok(Grade::Undecided) => Exit::Limit,
            Err(_) => Exit::BadInput,
        }
    }

    pub fn headline(&self) -> String {
        let start = format!("{}: {}", self.name, self.result());
        let verdict = match &self.verdict {
            Ok(verdict) => verdict,
            Err(error) => return format!("{start}: {}", error.message()),
        };
        let boards = verdict.boards;
        let mut line = match (verdict.grade(), verdict.failing_boards()) {
            (Grade::Passed, _) => format!("{start} on {boards} boards"),
            (Grade::Undecided, _) => format!("{start} after {boards} boards"),
            (Grade::Failed, 0) => format!("{start} for an error in its files"),
            (Grade::Failed, failing) => format!("{start} on {failing} of {boards} boards"),
        };
        if verdict.undecided > 0 {
            line += &format!(", with {} undecided", verdict.undecided);
        }
        line
    }

    pub fn page(&self) -> String {
        let verdict = match &self.verdict {
            Ok(verdict) => verdict,
            Err(error) => return format!("{}: {}: {error}\n", self.name, self.result()),
        };
        let mut parts = vec![self.headline()];
        for (kind, finding) in verdict.clearest_first() {
            parts.push(format!(
                "{} on {}: {}\n  {}",
                kind.name(),
                counted(finding.boards, "board"),
                finding.detail,
                finding.picture.join("\n  ")
            ));
        }
        parts.extend(verdict.warnings.iter().map(labelled));
        if verdict.grade() == Grade::Undecided {
            parts.extend(verdict.doubt.iter().map(|why| format!("undecided: {why}")));
        }
        if verdict.grade() == Grade::Passed {
            let checked = verdict
                .checked
                .iter()
                .map(|what| format!("checked: {what}"));
            let unchecked = (verdict.unchecked.iter()).map(|what| format!("not checked: {what}"));
            parts.push(checked.chain(unchecked).collect::<Vec<_>>().join("\n"));
        }
        parts.join("\n\n") + "\n"
    }

    /// The chief reason why it did not pass.
    fn detail(&self) -> Option<String> {
        let verdict = match &self.verdict {
            Ok(verdict) => verdict,
            Err(error) => return Some(error.to_string()),
        };
        let error = verdict.warnings.iter().find(|warning| is_error(warning));
        let finding = || Some(verdict.clearest_first().first()?.1.detail.clone());
        (error.map(Diagnostic::to_string))
            .or_else(finding)
            .or_else(|| verdict.doubt.clone())
    }

    fn row(&self) -> Vec<String> {
        let unread = Verdict::default();
        let verdict = self.verdict.as_ref().unwrap_or(&unread);
        let boards_with = |kind| verdict.findings.get(kind).map_or(0, |found| found.boards);
        let errors = verdict.warnings.iter().filter(|w| is_error(w)).count();
        let mut counts = vec![verdict.boards, verdict.undecided];
        counts.extend(Disagreement::ALL.iter().map(boards_with));
        counts.extend([errors, verdict.warnings.len() - errors]);
        let mut cells = vec![self.name.clone(), self.result().into()];
        cells.extend(counts.iter().map(usize::to_string));
        cells.push(self.detail().unwrap_or_default());
        let as_text = |cell: &String| files::as_spreadsheet_text(cell);
        cells.iter().map(as_text).collect()
    }
}

fn columns() -> Vec<&'static str> {
    let mut columns = vec!["domain", "result", "boards", "undecided"];
    columns.extend(Disagreement::ALL.iter().map(|kind| kind.name()));
    columns.extend(["errors", "warnings", "detail"]);
    columns
}

/// Whether a line heads a file of marks to which nobody has added a column, such as a grade.
pub fn is_header(line: &str) -> bool {
    let own = columns();
    line.starts_with("domain,result,") && line.split(',').all(|column| own.contains(&column))
}

pub fn csv(marks: &[Mark]) -> String {
    let header = columns().into_iter().map(String::from).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header].into_iter().chain(marks.iter().map(Mark::row)) {
        writer.write_record(row).expect("rows are of one length");
    }
    files::csv_text(writer)
}

/// Such as "3 failed, 9 passed".
pub fn tally(marks: &[Mark]) -> String {
    let mut counts = BTreeMap::new();
    for mark in marks {
        *counts.entry(mark.result()).or_insert(0) += 1;
    }
    let with_count = |(result, count)| format!("{count} {result}");
    let parts: Vec<String> = counts.into_iter().map(with_count).collect();
    parts.join(", ")
}

/// Each page with its file's name: the student's, which is that of the submission's file or folder.
pub fn pages(marks: &[Mark]) -> Vec<(String, String)> {
    let mut taken = HashSet::new();
    let paths: Vec<Vec<&str>> = marks.iter().map(|mark| words_of(&mark.name)).collect();
    // In `alice/hw1.pddl bob/hw1.pddl`, the last part tells nobody apart.
    let is_shared = |from_end: &usize| {
        let mut parts = paths.iter().map(|path| path.iter().nth_back(*from_end));
        let first = parts.next().flatten();
        paths.len() > 1 && first.is_some() && parts.all(|part| part == first)
    };
    let shared = (0..).take_while(is_shared).count();
    let named = |(mark, path): (&Mark, &Vec<&str>)| {
        let own = path.iter().nth_back(shared).or(path.last());
        let own = own.map_or("submission", |own| own.trim_end_matches(".pddl"));
        let stem: String = own.chars().take(LONGEST_PAGE_NAME).collect();
        let mut name = format!("{stem}.txt");
        // Some file systems ignore letter case.
        for number in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}-{number}.txt");
        }
        (name, mark.page())
    };
    marks.iter().zip(&paths).map(named).collect()
}

fn words_of(path: &str) -> Vec<&str> {
    let components = Path::new(path).components();
    let named = components.filter(|part| matches!(part, Component::Normal(_)));
    let words = named.filter_map(|part| part.as_os_str().to_str());
    words.filter(|&word| word != "domain.pddl").collect()
}
