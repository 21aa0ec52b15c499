//! What stays the same through a game.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::mechanics::PAPER;
use super::{Board, GhostController, GhostKind, Mechanics, Rules, State, personality};
use crate::diagnostic::{Diagnostic, Kind};
use crate::maze::{self, GhostHome, Maze, Point};

/// The mazes, which are played in turn, the rules and the number of levels. Cheap to clone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "StoredWorld", try_from = "StoredWorld")]
pub struct World {
    levels: u16,
    rules: Rules,
    mazes: Arc<[Maze]>,
    own_ghosts: Option<Arc<dyn GhostController>>,
    // The rest follows from the rules, and is kept at hand for the tick.
    pub(super) mechanics: Mechanics,
    pub(super) ghost_kind: GhostKind,
    /// The mechanics and the ghosts are the paper's.
    pub(super) is_as_in_paper: bool,
    pub(super) tables: Arc<[MazeTables]>,
}

#[derive(Serialize, Deserialize)]
struct StoredWorld {
    levels: u16,
    rules: Rules,
    mazes: Arc<[Maze]>,
    /// The name of a library user's controller. Its code cannot be stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    own_ghosts: Option<String>,
}

/// What the rules come to on one maze.
#[derive(Clone, Debug)]
pub(super) struct MazeTables {
    pub pills: FixedBitSet,
    /// In the ghosts' order. With more ghosts than homes, they are used again.
    pub ghost_homes: Vec<GhostHome>,
    pub ghost_count: usize,
    pub tick_limit: u32,
    pub blinky_fast_at_pills_left: u32,
    /// Sue's target for each quadrant.
    pub corners: [Point; 4],
}

impl World {
    /// The levels of the paper's game unless it says otherwise.
    pub const DEFAULT_LEVELS: u16 = PAPER.levels;

    /// A world of at least one maze and one level, under rules that pass [`Rules::check`].
    pub fn new(mazes: Vec<Maze>, rules: Rules, levels: u16) -> Result<Self, Diagnostic> {
        Self::sharing(mazes.into(), rules, levels)
    }

    fn sharing(mazes: Arc<[Maze]>, rules: Rules, levels: u16) -> Result<Self, Diagnostic> {
        rules.check()?;
        if mazes.is_empty() || levels == 0 {
            let cause = "a game needs at least one maze and one level";
            return Err(Diagnostic::invalid(cause));
        }
        // One size for all pill sets, so that a new level allocates nothing.
        let most_tiles = mazes.iter().map(Maze::tile_count).max().unwrap_or(0);
        let tables = mazes
            .iter()
            .map(|maze| MazeTables::new(maze, &rules, most_tiles))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            levels,
            mechanics: *rules.mechanics(),
            ghost_kind: rules.ghost_kind(),
            is_as_in_paper: is_as_in_paper(&rules),
            rules,
            mazes,
            own_ghosts: None,
            tables,
        })
    }

    /// The paper's game: both mazes in turn, under the default rules.
    pub fn paper() -> Self {
        let mazes = maze::SHIPPED
            .iter()
            .map(|name| Maze::open(name))
            .collect::<Result<_, _>>();
        mazes
            .and_then(|mazes| Self::new(mazes, Rules::paper(), Self::DEFAULT_LEVELS))
            .expect("the shipped mazes are sound")
    }

    /// The same mazes and levels under other rules, which must pass [`Rules::check`].
    pub fn with_rules(&self, rules: Rules) -> Result<Self, Diagnostic> {
        let world = Self::sharing(self.mazes.clone(), rules, self.levels)?;
        Ok(match &self.own_ghosts {
            Some(controller) => world.with_ghosts(controller.clone()),
            None => world,
        })
    }

    /// A world for each maze, in which every level is on that maze.
    pub(crate) fn one_for_each_maze(&self) -> Vec<Self> {
        let alone = |(maze, tables): (&Maze, &MazeTables)| Self {
            mazes: [maze.clone()].into(),
            tables: [tables.clone()].into(),
            ..self.clone()
        };
        self.mazes.iter().zip(&*self.tables).map(alone).collect()
    }

    /// The same world, with your own `controller` in place of the rules' ghosts.
    ///
    /// A replay keeps the turns that it chose. A saved state keeps only its name, and says so when opened.
    pub fn with_ghosts(&self, controller: Arc<dyn GhostController>) -> Self {
        Self {
            own_ghosts: Some(controller),
            is_as_in_paper: false,
            ..self.clone()
        }
    }

    pub(super) fn without_own_ghosts(&self) -> Self {
        Self {
            own_ghosts: None,
            is_as_in_paper: is_as_in_paper(&self.rules),
            ..self.clone()
        }
    }

    /// The controller that was given to [`World::with_ghosts`].
    #[inline]
    pub fn own_ghosts(&self) -> Option<&dyn GhostController> {
        self.own_ghosts.as_deref()
    }

    /// The most levels that a game has.
    #[inline]
    pub fn levels(&self) -> u16 {
        self.levels
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The mazes, in the order in which they are played.
    #[inline]
    pub fn mazes(&self) -> &[Maze] {
        &self.mazes
    }

    /// How many ghosts play on the maze that has most.
    pub(crate) fn most_ghosts(&self) -> usize {
        let counts = self.tables.iter().map(|tables| tables.ghost_count);
        counts.max().unwrap_or(0)
    }

    /// A `state` of this world, with its maze at hand.
    #[inline]
    pub fn board<'a>(&'a self, state: &'a State) -> Board<'a> {
        Board {
            world: self,
            maze: &self.mazes[state.maze_index()],
            state,
        }
    }
}

fn is_as_in_paper(rules: &Rules) -> bool {
    rules.base.is_paper() && rules.ghost_kind() == GhostKind::Paper
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.levels == other.levels
            && self.rules == other.rules
            && self.mazes == other.mazes
            && self.own_ghosts().map(GhostController::name)
                == other.own_ghosts().map(GhostController::name)
    }
}

impl From<World> for StoredWorld {
    fn from(world: World) -> Self {
        Self {
            own_ghosts: world.own_ghosts().map(|ghosts| ghosts.name().into()),
            levels: world.levels,
            rules: world.rules,
            mazes: world.mazes,
        }
    }
}

impl TryFrom<StoredWorld> for World {
    type Error = Diagnostic;

    fn try_from(stored: StoredWorld) -> Result<Self, Diagnostic> {
        if let Some(name) = stored.own_ghosts {
            let cause = format!("the ghosts were moved by `{name}`, which is not part of pacplan");
            return Err(Diagnostic::new(Kind::Unsupported, cause).with_hint(
                "without the key `own_ghosts`, a state goes on with the rules' ghosts",
            ));
        }
        Self::sharing(stored.mazes, stored.rules, stored.levels)
    }
}

impl MazeTables {
    fn new(maze: &Maze, rules: &Rules, most_tiles: usize) -> Result<Self, Diagnostic> {
        if !rules.mechanics().needs_power_pills && maze.pills() == maze.power_pills() {
            return Err(Diagnostic::invalid(format!(
                "maze {} has only power pills, which need not be eaten under the {} rules",
                maze.name(),
                rules.base
            ))
            .with_hint("add a ."));
        }
        let mut pills = FixedBitSet::with_capacity(most_tiles);
        pills.extend(maze.pills().iter().map(|pill| pill.index()));
        let mut ghost_homes = maze.ghost_homes().to_vec();
        if rules.mechanics().numbers_ghosts_by_column {
            ghost_homes.sort_by_key(|home| home.column_order);
        }
        let late_share = u32::from(100 - rules.blinky_fast_after);
        Ok(Self {
            pills,
            ghost_count: match rules.ghost_count {
                Some(count) if !ghost_homes.is_empty() => count.into(),
                _ => ghost_homes.len(),
            },
            ghost_homes,
            tick_limit: maze.tile_count() as u32 * u32::from(rules.level_ticks_per_tile),
            blinky_fast_at_pills_left: maze.pills().len() as u32 * late_share / 100,
            corners: personality::corners(maze),
        })
    }
}
