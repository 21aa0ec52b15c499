//! Cuts corridors wherever a shortest route may turn back or stop.
//!
//! A route clears a corridor by crossing it, by going in from one end as far as the last pill, or by
//! going in from both ends and leaving out one gap between pills. Each visit is there and back, except
//! that the route may end on one. So the first and last pills and the best gap for each of the three
//! two-sided ways are all the cuts needed.

use std::ops::Range;

use arrayvec::ArrayVec;

use crate::game::Board;
use crate::maze::Tile;

/// The ends of a stretch, its first and last pills, and both sides of three gaps.
const MOST_POINTS: usize = 10;
/// A corridor that is full of pills has this many.
const USUAL_SEGMENTS: usize = 3;

/// A part of a corridor.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub corridor: usize,
    /// Its tiles in the corridor, both ends included.
    pub tiles: Range<usize>,
}

/// The segments of all corridors. A link that `is_closed` belongs to none.
pub(super) fn cut(board: Board, is_closed: impl Fn(Tile, Tile) -> bool) -> Vec<Segment> {
    let mut segments = Vec::with_capacity(USUAL_SEGMENTS * board.maze.corridors().len());
    let mut pills = Vec::new();
    for (index, corridor) in board.maze.corridors().iter().enumerate() {
        let tiles = &corridor.tiles;
        // Only links at Pac-Man's tile are ever closed.
        let has_pacman = tiles.contains(&board.state.pacman());
        let is_closed_before = |to: usize| has_pacman && is_closed(tiles[to - 1], tiles[to]);
        // A stretch ends at the corridor's end, at Pac-Man, and on both sides of a closed link.
        let ends_stretch = |&to: &usize| {
            to + 1 == tiles.len()
                || tiles[to] == board.state.pacman()
                || is_closed_before(to)
                || is_closed_before(to + 1)
        };
        let mut from = 0;
        let first_end = if has_pacman { 1 } else { tiles.len() - 1 };
        for to in (first_end..tiles.len()).filter(ends_stretch) {
            if !is_closed_before(to) {
                pills.clear();
                pills.extend((1..to - from).filter(|&at| board.is_goal_pill(tiles[from + at])));
                let points = turning_points(to - from, &pills);
                for ends in points.windows(2) {
                    let (first, last) = (from + ends[0], from + ends[1]);
                    // An empty ring leads nowhere.
                    if tiles[first] != tiles[last] {
                        segments.push(Segment {
                            corridor: index,
                            tiles: first..last + 1,
                        });
                    }
                }
            }
            from = to;
        }
    }
    segments
}

/// The indexes at which a stretch of `length` moves is cut, in order and with both its ends.
fn turning_points(length: usize, pills: &[usize]) -> ArrayVec<usize, MOST_POINTS> {
    let mut points = ArrayVec::new();
    points.extend([0, length]);
    let (Some(&first), Some(&last)) = (pills.first(), pills.last()) else {
        return points;
    };
    points.extend([first, last]);
    let all_from_start = last;
    let all_from_end = length - first;
    // How often the part before the gap and the part after it are walked, and the moves to beat.
    for (walks_before, walks_after, one_sided) in [
        (2, 2, 2 * all_from_start.min(all_from_end)),
        (1, 2, all_from_start),
        (2, 1, all_from_end),
    ] {
        let moves = |gap: &&[usize]| walks_before * gap[0] + walks_after * (length - gap[1]);
        let best_gap = pills.windows(2).min_by_key(moves);
        if let Some(gap) = best_gap.filter(|gap| moves(gap) < one_sided) {
            points.extend(gap.iter().copied());
        }
    }
    points.sort_unstable();
    let mut last = None;
    points.retain(|point| last.replace(*point) != Some(*point));
    points
}
