//! The flags that say which game is played, and from which board.

use std::path::PathBuf;

use pacplan::experiment::{Ghosts, Setup};
use pacplan::files::Source;
use pacplan::game::{Game, Rules, World};
use pacplan::maze::Maze;

use super::{Exit, Failure, output, own_code};

#[derive(clap::Args)]
pub struct WorldFlags {
    /// ms-pacman-1, ms-pacman-2 or a .lay file; give it again for mazes played in turn [default: both]
    #[arg(long, value_name = "MAZE")]
    maze: Vec<String>,
    /// paper, berkeley, or a TOML file with the rules that differ from one of those [default: paper]
    #[arg(long, value_name = "RULES")]
    rules: Option<String>,
    /// How the ghosts behave: paper, random, directional or FILE.py:CLASS [default: as the rules say]
    #[arg(long, value_name = "KIND")]
    ghosts: Option<String>,
    /// The most levels in a game [default: 16, or 1 under Berkeley's rules]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    levels: Option<u16>,
}

impl WorldFlags {
    /// The flags that were given, each with a space after it.
    pub fn as_typed(&self) -> String {
        let mazes = self.maze.iter().map(|maze| ("maze", Some(maze.clone())));
        let others = [
            ("rules", self.rules.clone()),
            ("ghosts", self.ghosts.clone()),
            ("levels", self.levels.map(|levels| levels.to_string())),
        ];
        let typed = |(flag, value): (&str, Option<String>)| {
            Some(format!("--{flag} {} ", output::shell_words([&*value?])))
        };
        mazes.chain(others).filter_map(typed).collect()
    }

    pub fn world(&self) -> Result<World, Failure> {
        self.world_or(Vec::new())
    }

    /// The world, with the `usual` mazes if none are named.
    pub fn world_or(&self, usual: Vec<Maze>) -> Result<World, Failure> {
        let mazes: Vec<Maze> = (self.maze.iter())
            .map(|name| Maze::open(name))
            .collect::<Result<_, _>>()?;
        for maze in mazes.iter().filter(|maze| maze.is_raid()) {
            output::note(format_args!(
                "note: {} is a capture-the-flag layout, so it is played as a raid: agent 1 is Pac-Man, \
                 the other team are the ghosts, and the food of their half is the pills",
                maze.name()
            ));
        }
        let named = self.rules.as_deref().map(Rules::open);
        let setup = Setup {
            mazes: if mazes.is_empty() { usual } else { mazes },
            rules: named.transpose()?.unwrap_or_default(),
            ghosts: self
                .ghosts
                .as_deref()
                .map_or(Ok(Ghosts::OfTheRules), ghosts)?,
            levels: self.levels,
        };
        Ok(setup.world()?)
    }
}

fn ghosts(name: &str) -> Result<Ghosts, Failure> {
    Ok(match own_code::loader(name)? {
        Some(loader) => Ghosts::Own((loader.ghosts)(name)?),
        None => Ghosts::Named(name.into()),
    })
}

pub fn read_rules(path: Option<&PathBuf>) -> Result<Option<Rules>, Failure> {
    let open = |path: &PathBuf| Rules::open(&path.to_string_lossy());
    Ok(path.map(open).transpose()?)
}

#[derive(clap::Args)]
pub struct BoardFlags {
    #[command(flatten)]
    world: WorldFlags,
    /// A saved state, as `export` writes it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["maze", "rules", "ghosts", "levels"])]
    pub state: Option<PathBuf>,
    /// The same seed gives the same game; a saved state brings its own luck for the ghosts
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
