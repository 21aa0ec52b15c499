//! The flags that say which game is played, and from which board.

use std::path::PathBuf;

use pacplan::files::Source;
use pacplan::game::{Game, Rules, World};
use pacplan::maze::{self, Maze};

use super::{Exit, Failure, output};

#[derive(clap::Args)]
pub struct WorldFlags {
    /// ms-pacman-1, ms-pacman-2 or a .lay file; give it again for mazes played in turn [default: both]
    #[arg(long, value_name = "MAZE")]
    maze: Vec<String>,
    /// A TOML file with rules that differ from the default ones
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The most levels in a game
    #[arg(long, value_name = "N", default_value_t = World::DEFAULT_LEVELS, value_parser = clap::value_parser!(u16).range(1..))]
    levels: u16,
}

impl WorldFlags {
    /// The flags that were given, each with a space after it.
    pub fn as_typed(&self) -> String {
        let mazes = self.maze.iter().map(|maze| ("maze", maze.clone()));
        let rules = self
            .rules
            .iter()
            .map(|path| ("rules", path.display().to_string()));
        let levels =
            (self.levels != World::DEFAULT_LEVELS).then(|| ("levels", self.levels.to_string()));
        mazes
            .chain(rules)
            .chain(levels)
            .map(|(flag, value)| format!("--{flag} {} ", output::shell_words([&*value])))
            .collect()
    }

    pub fn world(&self) -> Result<World, Failure> {
        let names = if self.maze.is_empty() {
            maze::SHIPPED.map(String::from).to_vec()
        } else {
            self.maze.clone()
        };
        let mazes = names
            .iter()
            .map(|name| Maze::open(name))
            .collect::<Result<_, _>>()?;
        Ok(World::new(
            mazes,
            read_rules(self.rules.as_ref())?.unwrap_or_default(),
            self.levels,
        )?)
    }
}

pub fn read_rules(path: Option<&PathBuf>) -> Result<Option<Rules>, Failure> {
    Ok(path
        .map(|path| Rules::parse(&Source::read(path)?))
        .transpose()?)
}

#[derive(clap::Args)]
pub struct BoardFlags {
    #[command(flatten)]
    world: WorldFlags,
    /// A saved state, as `export` writes it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["maze", "rules", "levels"])]
    pub state: Option<PathBuf>,
    /// The seed of the game
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl BoardFlags {
    /// The saved game, or else the start of the seed's game.
    pub fn game(&self) -> Result<Game, Failure> {
        let Some(path) = &self.state else {
            return Ok(Game::new(self.world.world()?, self.seed));
        };
        let game = Game::from_json(&Source::read(path)?)?;
        match game.state().ending() {
            Some(_) => Err(Failure::new(
                Exit::BadInput,
                format!("the game in {} is over", path.display()),
            )),
            None => Ok(game),
        }
    }
}
