//! One tick: Pac-Man moves and eats, then each ghost moves. Contact is checked after every single step.

use super::{Board, Ending, Ghost, Move, Personality, State, World};
use crate::dice::Dice;
use crate::maze::{Maze, Tile};

/// The points for a pill.
pub const PILL_POINTS: u64 = 10;
/// The points for a power pill.
pub const POWER_PILL_POINTS: u64 = 50;
/// The points for the ghosts eaten on one power pill. Any more earn the last.
pub const GHOST_POINTS: [u64; 4] = [200, 400, 800, 1600];

pub(super) const WHOLE_STEP: u16 = 100;

/// What happened in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Events {
    /// Pac-Man ate a power pill.
    pub power_pill: bool,
    /// Where Pac-Man lost a life.
    pub death: Option<Tile>,
    /// The last pill of the level was eaten.
    pub level_cleared: bool,
}

impl State {
    /// Plays one tick. Without `dice` no ghost moves at random, which is the likeliest future.
    pub fn advance(&mut self, world: &World, step: Move, mut dice: Option<&mut Dice>) -> Events {
        let mut events = Events::default();
        if self.counters.ending.is_some() {
            return events;
        }
        let maze = &world.mazes()[self.maze_index()];
        self.counters.ticks += 1;
        self.counters.level_ticks += 1;
        self.heading = step.filter(|&direction| maze.exits(self.pacman).contains(direction));
        if let Some(direction) = self.heading {
            self.pacman = maze.step(self.pacman, direction);
        }
        events.power_pill = self.eat(world, maze);

        let ghosts = 0..self.ghosts.len();
        let survives = ghosts
            .clone()
            .all(|index| self.survives_contact(world, maze, index))
            && (self.pills_left == 0
                || ghosts.into_iter().all(|index| {
                    self.survives_ghost(world, maze, index, true, dice.as_deref_mut())
                }));
        self.fade_fright();
        events.death = (!survives).then_some(self.pacman);
        events.level_cleared = self.pills_left == 0;
        self.conclude(world, events);
        events
    }

    /// Eats what lies under Pac-Man, and says whether that was a power pill.
    fn eat(&mut self, world: &World, maze: &Maze) -> bool {
        if !self.has_pill(self.pacman) {
            return false;
        }
        self.pills.remove(self.pacman.index());
        self.pills_left -= 1;
        if !maze.has_power_pill(self.pacman) {
            self.counters.pill_points += PILL_POINTS;
            return false;
        }
        self.counters.pill_points += POWER_PILL_POINTS;
        (self.counters.fright_ticks, self.counters.ghost_streak) = (world.rules().fright_ticks, 0);
        for ghost in &mut self.ghosts {
            (ghost.frightened, ghost.reversing) = (self.counters.fright_ticks > 0, ghost.is_out());
        }
        true
    }

    fn fade_fright(&mut self) {
        if self.counters.fright_ticks == 1 {
            self.ghosts
                .iter_mut()
                .for_each(|ghost| ghost.frightened = false);
        }
        self.counters.fright_ticks = self.counters.fright_ticks.saturating_sub(1);
    }

    /// Gives a ghost its turn. If it is `solid`, it can catch Pac-Man or be eaten.
    #[inline(always)]
    fn survives_ghost(
        &mut self,
        world: &World,
        maze: &Maze,
        index: usize,
        solid: bool,
        mut dice: Option<&mut Dice>,
    ) -> bool {
        if !self.ghosts[index].is_out() {
            self.ghosts[index].nest_ticks -= 1;
            return !solid || self.survives_contact(world, maze, index);
        }
        self.ghosts[index].progress += Board {
            world,
            maze,
            state: self,
        }
        .ghost_speed(index);
        // An eaten ghost has no progress, which ends its turn.
        while self.ghosts[index].progress >= WHOLE_STEP {
            let ghost = &self.ghosts[index];
            let options = ghost.options(maze.exits(ghost.tile));
            let heading = if options.len() > 1 {
                if Personality::of(index) == Personality::Inky
                    && (Board {
                        world,
                        maze,
                        state: self,
                    })
                    .inky_sees(index)
                {
                    self.ghosts[index].sighting = self.pacman;
                }
                Board {
                    world,
                    maze,
                    state: self,
                }
                .ghost_choice(index, options, dice.as_deref_mut())
            } else {
                options.first()
            };
            let ghost = &mut self.ghosts[index];
            ghost.tile = heading.map_or(ghost.tile, |direction| maze.step(ghost.tile, direction));
            (ghost.heading, ghost.reversing) = (heading, false);
            ghost.progress -= WHOLE_STEP;
            if solid && !self.survives_contact(world, maze, index) {
                return false;
            }
        }
        true
    }

    /// Moves only the ghosts, as is likeliest while Pac-Man stays where he is and nothing touches him.
    pub(crate) fn predict_ghosts(&mut self, world: &World) {
        for index in 0..self.ghosts.len() {
            self.survives_ghost(world, &world.mazes()[self.maze_index()], index, false, None);
        }
        self.fade_fright();
    }

    #[inline]
    fn survives_contact(&mut self, world: &World, maze: &Maze, index: usize) -> bool {
        let ghost = &mut self.ghosts[index];
        if ghost.tile != self.pacman || !ghost.is_out() {
            return true;
        }
        if !ghost.frightened {
            return false;
        }
        *ghost = Ghost::new(
            maze.ghost_homes()[index].revival,
            world.rules().nest_ticks,
            self.pacman,
        );
        self.counters.ghost_points +=
            GHOST_POINTS[usize::from(self.counters.ghost_streak).min(GHOST_POINTS.len() - 1)];
        self.counters.ghost_streak = self.counters.ghost_streak.saturating_add(1);
        true
    }

    fn conclude(&mut self, world: &World, events: Events) {
        let counters = &mut self.counters;
        counters.lives -= u16::from(events.death.is_some());
        counters.levels_cleared += u16::from(events.level_cleared);
        if counters.levels_cleared == world.levels() {
            counters.ending = Some(Ending::Won);
        } else if counters.lives == 0 {
            counters.ending = Some(Ending::Lost);
        } else if events.level_cleared {
            counters.level_ticks = 0;
            self.start_level(world);
        } else if counters.level_ticks >= world.tables[usize::from(self.maze_index)].tick_limit {
            counters.ending = Some(Ending::TickLimit);
        } else if events.death.is_some() {
            self.start_life(world);
        }
    }
}
