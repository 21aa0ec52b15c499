//! Ticks in which somebody other than the controller has a say in the ghosts' turns.

use std::collections::VecDeque;

use super::{Events, Review, Tick};
use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::game::{Board, Move, State, World};
use crate::maze::{Direction, Exits};

impl State {
    /// Plays one tick in which each ghost makes its move of `ghost_moves`, or is left to its controller.
    pub(in crate::game) fn advance_steering(
        &mut self,
        world: &World,
        step: Move,
        ghost_moves: &[Move],
        dice: &mut Dice,
    ) -> Result<Events, Diagnostic> {
        if ghost_moves.len() > self.ghosts.len() {
            let (moves, ghosts) = (ghost_moves.len(), self.ghosts.len());
            let cause = format!("there are {moves} ghost moves for {ghosts} ghosts");
            return Err(Diagnostic::invalid(cause));
        }
        let mut orders = ghost_moves.to_vec();
        let mut fault = None;
        let steer = |index: usize, options: Exits| {
            let order = orders.get_mut(index)?.take()?;
            if options.contains(order) {
                return Some(order);
            }
            let open: Vec<&str> = options.iter().map(|option| option.name()).collect();
            let order = order.name();
            let open = open.join(", ");
            fault.get_or_insert(format!("ghost {index} cannot go {order} (open: {open})"));
            None
        };
        let events = self.advance_in_general(world, step, Some(dice), steer);
        fault.map_or(Ok(events), |cause| Err(Diagnostic::invalid(cause)))
    }

    /// Plays one tick in which ghosts at junctions take the turns of a `script` while it lasts.
    /// Each turn that is taken, whoever chose it, is added to `taken`.
    pub(in crate::game) fn advance_noting(
        &mut self,
        world: &World,
        step: Move,
        dice: &mut Dice,
        script: &mut VecDeque<Direction>,
        taken: &mut Vec<Direction>,
    ) -> Events {
        let steer = |_, options: Exits| {
            let turn = (options.len() > 1).then(|| script.pop_front())?;
            turn.filter(|&turn| options.contains(turn))
        };
        let mut note = |_: Board, _, _, turn| {
            taken.push(turn);
            turn
        };
        let mut tick = Tick::<_, true>::new(self, world, Some(dice), steer);
        tick.review = Some(&mut note);
        tick.play(step)
    }

    /// Plays one tick in which `review` may put another turn in place of each ghost's likeliest.
    pub(crate) fn advance_reviewing(
        &mut self,
        world: &World,
        step: Move,
        review: &mut Review,
    ) -> Events {
        let mut tick = Tick::<_, true>::new(self, world, None, |_, _| None);
        tick.review = Some(review);
        tick.play(step)
    }
}
