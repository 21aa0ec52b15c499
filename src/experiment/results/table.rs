//! From the cells of a CSV file to rows, whatever columns a spreadsheet has moved or added.

use csv::StringRecord;

use super::added::{Cell, Column};
use super::row::{
    Dialect, FORMAT, ROUNDED, Row, is_own_column, is_time_column, is_varied_key, not_a_row,
};
use crate::diagnostic::Diagnostic;
use crate::experiment::label::Label;

/// A fault, and the index of the cell that it is shown at.
pub(super) struct CellFault {
    pub column: usize,
    pub fault: Diagnostic,
}

impl From<Diagnostic> for CellFault {
    fn from(fault: Diagnostic) -> Self {
        Self { column: 0, fault }
    }
}

/// Which column of a CSV file is which.
pub(super) struct Table {
    pub dialect: Dialect,
    width: usize,
    /// Our own columns' names, and their indices in the file.
    names: StringRecord,
    indices: Vec<usize>,
    added: Vec<(usize, Column)>,
}

impl Table {
    pub fn new(header: &[&str], separator: u8) -> Result<Self, CellFault> {
        let mut table = Self {
            dialect: Dialect {
                separator,
                decimal_comma: false,
            },
            width: 0,
            names: StringRecord::new(),
            indices: Vec::new(),
            added: Vec::new(),
        };
        header.iter().for_each(|heading| table.push_column(heading));
        if table.index_of("settings").is_none() {
            let cause = "this is not a file of pacplan's results: they begin with column names, or with `{`";
            return Err(Diagnostic::invalid(cause).into());
        }
        Ok(table)
    }

    fn push_column(&mut self, heading: &str) {
        let name = heading.trim().to_lowercase();
        if is_own_column(&name) && self.index_of(&name).is_none() {
            self.names.push_field(&name);
            self.indices.push(self.width);
        } else {
            let is_namesake = |(_, column): &&(usize, Column)| column.name == heading;
            let repeat = self.added.iter().filter(is_namesake).count();
            self.added
                .push((self.width, Column::from_csv(heading, repeat)));
        }
        self.width += 1;
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let position = self.names.iter().position(|known| known == name)?;
        Some(self.indices[position])
    }

    /// Whether this is the start of a row as we write it, up to somewhere before the end of its format.
    pub fn is_cut_short(&self, cells: &[&str]) -> bool {
        let Some(index) = self.index_of("format") else {
            return false;
        };
        let format = cells.get(index).copied().unwrap_or_default();
        let stops_early =
            cells.len() <= index + 1 && format != FORMAT && FORMAT.starts_with(format);
        stops_early && cells[0].parse::<u64>().is_ok()
    }

    pub fn row(&mut self, cells: &[&str]) -> Result<Row, CellFault> {
        while self.width < cells.len() {
            self.push_column("");
        }
        let cell = |index: usize| cells.get(index).copied().unwrap_or_default();
        let mut own = StringRecord::new();
        for (name, &index) in self.names.iter().zip(&self.indices) {
            let text = cell(index).trim();
            if is_time_column(name) && text.contains(',') {
                self.dialect.decimal_comma = true;
                own.push_field(&text.replace(',', "."));
            } else {
                own.push_field(text.trim_prefix('\''));
            }
        }
        let fault = |error| self.fault(&error, &own, cells.len());
        let record = own.deserialize(Some(&self.names)).map_err(fault)?;
        let label: Label = own.deserialize(Some(&self.names)).map_err(fault)?;
        let place = own.deserialize(Some(&self.names)).map_err(fault)?;
        let added = self
            .added
            .iter()
            .filter(|(_, column)| !is_varied_key(&label, &column.name))
            .map(|(index, column)| (column.clone(), Cell::Csv(cell(*index).into())))
            .collect();
        Ok(Row {
            record,
            label,
            place,
            added,
        })
    }

    fn fault(&self, error: &csv::Error, own: &StringRecord, width: usize) -> CellFault {
        let csv::ErrorKind::Deserialize { err: error, .. } = error.kind() else {
            return not_a_row(error).into();
        };
        let Some(position) = error.field().map(|position| position as usize) else {
            return not_a_row(error.kind()).into();
        };
        let (name, value) = (&self.names[position], &own[position]);
        let wanted = match error.kind() {
            csv::DeserializeErrorKind::ParseInt(_) => "a whole number that fits there".into(),
            csv::DeserializeErrorKind::ParseFloat(_) => "a number".into(),
            other => format!("right: {other}"),
        };
        let is_scientific = value.to_lowercase().contains("e+");
        let fault = Diagnostic::invalid(format!(
            "column `{name}` has `{value}`, which is not {wanted}"
        ));
        CellFault {
            column: self.indices[position].min(width - 1),
            fault: fault.with_hint(if is_scientific { ROUNDED } else { "" }),
        }
    }
}
