//! How a strategy or a layer of the user's own gets into a batch: each game needs a fresh one.

use std::error::Error;
use std::sync::Arc;

use super::{Avoidance, Caution, Strategy};
use crate::dice::Dice;
use crate::game::{Board, Move};

/// Why a factory could not make its strategy or layer.
pub type FactoryError = Box<dyn Error + Send + Sync>;

type Make<T> = dyn Fn() -> Result<Box<T>, FactoryError> + Send + Sync;

/// Makes a [`Strategy`] or an [`Avoidance`] layer for each game, on the thread that plays it.
/// If it gives an error, that game is reported as failed.
pub struct Factory<T: ?Sized> {
    name: String,
    settings: Option<String>,
    make: Arc<Make<T>>,
}

impl<T: ?Sized> Clone for Factory<T> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            settings: self.settings.clone(),
            make: self.make.clone(),
        }
    }
}

impl<T: ?Sized> Factory<T> {
    /// A factory with its `name` in tables and result files.
    pub fn new(
        name: impl Into<String>,
        make: impl Fn() -> Result<Box<T>, FactoryError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            settings: None,
            make: Arc::new(make),
        }
    }

    /// Says what its play depends on besides its name, such as weights or a version. Games that were
    /// played under other `settings` are then never resumed or merged with these.
    pub fn with_settings(self, settings: impl Into<String>) -> Self {
        Self {
            settings: Some(settings.into()),
            ..self
        }
    }

    pub(super) fn name(&self) -> String {
        self.name.clone()
    }

    pub(super) fn settings(&self) -> Option<String> {
        self.settings.clone()
    }

    pub(super) fn make(&self) -> Result<Box<T>, Unmade> {
        (self.make)().map_err(|error| Unmade(error.to_string()))
    }
}

/// Takes the place of what a factory could not make, and has failed from the start.
pub(super) struct Unmade(String);

impl Strategy for Unmade {
    fn advise(&mut self, _: Board, _: Caution, _: &mut Dice) -> Move {
        None
    }

    fn failure(&self) -> Option<&str> {
        Some(&self.0)
    }
}

impl Avoidance for Unmade {
    fn decide(&mut self, _: Board, _: &mut dyn Strategy, _: &mut Dice) -> Move {
        None
    }

    fn failure(&self) -> Option<&str> {
        Some(&self.0)
    }
}
