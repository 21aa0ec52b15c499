//! One tick, under any rule set: Pac-Man moves and eats, then each ghost moves in turn.
//!
//! Contact is checked after every single step, so nobody passes through anybody.

mod steering;

use super::ghost::{HALF_STEP, WHOLE_STEP};
use super::mechanics::PAPER;
use super::{Board, Ending, Ghost, GhostController, GhostKind, Mechanics, Move, State, World};
use crate::dice::Dice;
use crate::maze::{Direction, Exits, Maze, Tile};

/// What happened in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Events {
    /// Pac-Man ate a power pill.
    pub power_pill: bool,
    /// How many ghosts he ate.
    pub ghosts_eaten: u8,
    /// Where he lost a life.
    pub death: Option<Tile>,
    /// The last pill that the level needs was eaten.
    pub level_cleared: bool,
}

/// Has the last word at a junction. It is given the ghost's index, its options and the turn that it chose.
type Review<'a> = dyn FnMut(Board, usize, Exits, Direction) -> Direction + 'a;

impl State {
    /// Plays one tick. Without `dice` no ghost moves at random, which is the likeliest future.
    pub fn advance(&mut self, world: &World, step: Move, dice: Option<&mut Dice>) -> Events {
        if !world.is_as_in_paper {
            return self.advance_in_general(world, step, dice, |_, _| None);
        }
        Tick::<_, false>::new(self, world, dice, |_, _| None).play(step)
    }

    #[inline(never)]
    fn advance_in_general(
        &mut self,
        world: &World,
        step: Move,
        dice: Option<&mut Dice>,
        steer: impl FnMut(usize, Exits) -> Move,
    ) -> Events {
        Tick::<_, true>::new(self, world, dice, steer).play(step)
    }

    /// Moves only the ghosts, as is likeliest while Pac-Man stays where he is and nothing touches him.
    pub(crate) fn predict_ghosts(&mut self, world: &World) {
        let mut tick = Tick::<_, true>::new(self, world, None, |_, _| None);
        tick.has_contact = false;
        tick.move_ghosts();
        tick.fade_fright();
    }
}

/// A tick under way. `steer` may give a ghost's move, from its index and options, ahead of the controller.
///
/// Look-ahead search spends most of its time here, so the tick is compiled twice. Unless it is `GENERAL`,
/// the paper's mechanics and ghosts are constants in it.
struct Tick<'a, Steer, const GENERAL: bool> {
    state: &'a mut State,
    world: &'a World,
    maze: &'a Maze,
    dice: Option<&'a mut Dice>,
    steer: Steer,
    review: Option<&'a mut Review<'a>>,
    has_contact: bool,
    events: Events,
}

// The parts are inlined so that the tick's fields can stay in registers.
impl<'a, Steer: FnMut(usize, Exits) -> Move, const GENERAL: bool> Tick<'a, Steer, GENERAL> {
    #[inline(always)]
    fn new(
        state: &'a mut State,
        world: &'a World,
        dice: Option<&'a mut Dice>,
        steer: Steer,
    ) -> Self {
        Self {
            maze: &world.mazes()[state.maze_index()],
            state,
            world,
            dice,
            steer,
            review: None,
            has_contact: true,
            events: Events::default(),
        }
    }

    #[inline(always)]
    fn mechanics(&self) -> &'a Mechanics {
        if GENERAL {
            &self.world.mechanics
        } else {
            &PAPER
        }
    }

    #[inline(always)]
    fn board(&self) -> Board<'_> {
        Board {
            world: self.world,
            maze: self.maze,
            state: self.state,
        }
    }

    #[inline(always)]
    fn play(mut self, step: Move) -> Events {
        if self.state.counters.ending.is_some() {
            return self.events;
        }
        self.move_pacman(step);
        self.eat();
        self.events.level_cleared = self.board().is_cleared();
        self.meet_ghosts();
        if self.events.death.is_none() && !self.events.level_cleared {
            self.move_ghosts();
        }
        self.fade_fright();
        self.conclude();
        self.events
    }

    #[inline(always)]
    fn move_pacman(&mut self, step: Move) {
        self.state.counters.other_points += self.mechanics().points.tick;
        let state = &mut *self.state;
        state.counters.ticks += 1;
        state.counters.level_ticks += 1;
        state.heading = step.filter(|&direction| self.maze.exits(state.pacman).contains(direction));
        if let Some(direction) = state.heading {
            state.pacman = self.maze.step(state.pacman, direction);
        }
    }

    #[inline(always)]
    fn eat(&mut self) {
        let mechanics = self.mechanics();
        let state = &mut *self.state;
        if !state.has_pill(state.pacman) {
            return;
        }
        state.pills.remove(state.pacman.index());
        state.pills_left -= 1;
        if !self.maze.has_power_pill(state.pacman) {
            state.counters.pill_points += mechanics.points.pill;
            return;
        }
        self.events.power_pill = true;
        state.counters.pill_points += mechanics.points.power_pill;
        state.counters.fright_ticks = self.world.rules().fright_ticks;
        state.counters.ghost_streak = 0;
        for ghost in &mut state.ghosts {
            ghost.frightened = state.counters.fright_ticks > 0;
            ghost.reversing = mechanics.power_pill_reverses && ghost.is_out();
        }
    }

    /// Settles the contacts that Pac-Man's own move brings.
    #[inline(always)]
    fn meet_ghosts(&mut self) {
        for index in 0..self.state.ghosts.len() {
            if self.is_caught_by(index) && !self.mechanics().every_contact_counts {
                break;
            }
        }
    }

    #[inline(always)]
    fn move_ghosts(&mut self) {
        for index in 0..self.state.ghosts.len() {
            if self.turn_catches_pacman(index) {
                break;
            }
        }
    }

    /// Gives a ghost its turn.
    #[inline(always)]
    fn turn_catches_pacman(&mut self, index: usize) -> bool {
        if !self.state.ghosts[index].is_out() {
            self.state.ghosts[index].nest_ticks -= 1;
            return self.is_caught_by(index);
        }
        self.state.ghosts[index].progress += self.board().ghost_speed(index);
        if self.state.ghosts[index].frightened && self.mechanics().half_steps {
            return self.half_steps_catch_pacman(index);
        }
        // An eaten ghost has no progress, which ends its turn.
        while self.state.ghosts[index].progress >= WHOLE_STEP {
            let ghost = &self.state.ghosts[index];
            let heading = self.choose(index, ghost.options(self.maze.exits(ghost.tile)));
            let ghost = &mut self.state.ghosts[index];
            ghost.step(self.maze, heading);
            ghost.progress -= WHOLE_STEP;
            if self.is_caught_by(index) {
                return true;
            }
        }
        false
    }

    /// The turn of a frightened ghost that moves by half tiles. It recovers before the contact of
    /// its last frightened move is judged.
    #[inline(always)]
    fn half_steps_catch_pacman(&mut self, index: usize) -> bool {
        let recovers = self.state.counters.fright_ticks == 1;
        while self.state.ghosts[index].progress >= HALF_STEP {
            let heading = self.choose(index, self.board().ghost_options(index));
            let ghost = &mut self.state.ghosts[index];
            ghost.half_step(self.maze, heading);
            ghost.progress -= HALF_STEP;
            let is_last_move = recovers && ghost.progress < HALF_STEP;
            if !is_last_move && self.touches_pacman(index) {
                self.eat_ghost(index);
                return false;
            }
        }
        if recovers {
            self.state.ghosts[index].recover(self.maze);
        }
        recovers && self.is_caught_by(index)
    }

    #[inline(always)]
    fn choose(&mut self, index: usize, options: Exits) -> Move {
        let heading = self.consult(index, options);
        match &mut self.review {
            Some(review) if options.len() > 1 => {
                let board = self.world.board(self.state);
                heading.map(|turn| review(board, index, options, turn))
            }
            _ => heading,
        }
    }

    #[inline(always)]
    fn consult(&mut self, index: usize, options: Exits) -> Move {
        if let Some(order) = (self.steer)(index, options) {
            return Some(order);
        }
        if options.len() <= 1 {
            return options.first();
        }
        if !GENERAL {
            return self.ask(&GhostKind::Paper, index, options);
        }
        match self.world.own_ghosts() {
            None => self.ask(&self.world.ghost_kind, index, options),
            Some(controller) => {
                let answer = self.ask(controller, index, options);
                let legal = answer.filter(|&direction| options.contains(direction));
                legal.or(options.first())
            }
        }
    }

    #[inline(always)]
    fn ask(
        &mut self,
        controller: &(impl GhostController + ?Sized),
        index: usize,
        options: Exits,
    ) -> Move {
        if controller.sees_pacman(self.board(), index) {
            self.state.ghosts[index].sighting = self.state.pacman;
        }
        let board = Board {
            world: self.world,
            maze: self.maze,
            state: self.state,
        };
        controller.choose(board, index, options, self.dice.as_deref_mut())
    }

    #[inline(always)]
    fn touches_pacman(&self, index: usize) -> bool {
        let ghost = &self.state.ghosts[index];
        if GENERAL {
            self.has_contact && ghost.touches(self.maze, self.state.pacman)
        } else {
            ghost.tile == self.state.pacman && ghost.is_out()
        }
    }

    /// Settles any contact with a ghost: Pac-Man eats it, or it catches him.
    #[inline(always)]
    fn is_caught_by(&mut self, index: usize) -> bool {
        if !self.touches_pacman(index) {
            return false;
        }
        if self.state.ghosts[index].frightened {
            self.eat_ghost(index);
            return false;
        }
        let mechanics = self.mechanics();
        if self.events.level_cleared && mechanics.last_pill_is_safe {
            return false;
        }
        self.events.death = Some(self.state.pacman);
        self.state.counters.other_points += mechanics.points.death;
        true
    }

    #[inline(always)]
    fn eat_ghost(&mut self, index: usize) {
        let home = self.board().ghost_home(index);
        let points = &self.mechanics().points;
        let state = &mut *self.state;
        state.ghosts[index] = Ghost::new(home, self.world.rules().nest_ticks, state.pacman);
        let streak = state.counters.ghost_streak;
        state.counters.ghost_points += points.ghost(streak.into());
        state.counters.ghost_streak = streak.saturating_add(1);
        self.events.ghosts_eaten += 1;
    }

    #[inline(always)]
    fn fade_fright(&mut self) {
        let state = &mut *self.state;
        if state.counters.fright_ticks == 1 {
            for ghost in &mut state.ghosts {
                ghost.recover(self.maze);
            }
        }
        state.counters.fright_ticks = state.counters.fright_ticks.saturating_sub(1);
    }

    /// Ends the game, or starts the next level or life.
    #[inline(always)]
    fn conclude(&mut self) {
        let tick_limit = self.board().tick_limit();
        let points = &self.mechanics().points;
        let counters = &mut self.state.counters;
        if self.events.death.is_some() {
            counters.lives -= 1;
        }
        if self.events.level_cleared {
            counters.levels_cleared += 1;
            counters.other_points += points.level;
        }
        if counters.levels_cleared == self.world.levels() {
            counters.ending = Some(Ending::Won);
        } else if counters.lives == 0 {
            counters.ending = Some(Ending::Lost);
        } else if self.events.level_cleared {
            counters.level_ticks = 0;
            self.state.start_level(self.world);
        } else if counters.level_ticks >= tick_limit {
            counters.ending = Some(Ending::TickLimit);
        } else if self.events.death.is_some() {
            self.state.start_life(self.world);
        }
    }
}
