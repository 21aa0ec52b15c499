//! The `format` and `version` that each stored JSON file begins with.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Source;
use crate::diagnostic::Diagnostic;

/// A kind of JSON file that users keep. Each such file says what it is, and in which version.
pub(crate) struct Format {
    pub name: &'static str,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Labelled<T> {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u32,
    #[serde(flatten)]
    body: T,
}

impl Format {
    pub fn labelled<T: Serialize>(&self, body: T) -> impl Serialize {
        Labelled {
            format: self.name.to_string(),
            version: self.version,
            body,
        }
    }

    pub fn write(&self, body: &impl Serialize) -> String {
        serde_json::to_string_pretty(&self.labelled(body)).expect("stored values are plain data")
            + "\n"
    }

    pub fn read<T: DeserializeOwned>(&self, source: &Source) -> Result<T, Diagnostic> {
        let Labelled {
            format,
            version,
            body: (),
        } = source.json()?;
        if format != self.name {
            let found = if format.is_empty() {
                "it has no `format`".to_string()
            } else {
                format!("it is a {format} file")
            };
            return Err(source.error_at_key(
                "format",
                format!("expected a {} file, but {found}", self.name),
            ));
        }
        if version != self.version {
            let cause = format!(
                "this pacplan reads version {} of {format}, and the file has version {version}",
                self.version
            );
            return Err(source.error_at_key("version", cause));
        }
        source.json()
    }
}
