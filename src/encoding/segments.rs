//! Cuts corridors wherever a shortest route may turn back or stop.
//!
//! A route clears a corridor by crossing it, by going in from one end as far as the last pill, or by
//! going in from both ends and leaving out one gap between pills. Each visit is there and back, except
//! that the route may end on one. So the first and last pills and the best gap for each of the three
//! two-sided ways are all the cuts needed.

use std::ops::Range;

use super::scene::Scene;
use crate::maze::Tile;

/// A part of a corridor.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub corridor: usize,
    /// Its tiles in the corridor, both ends included.
    pub tiles: Range<usize>,
}

pub(super) fn cut(scene: &Scene) -> Vec<Segment> {
    let board = scene.board();
    let mut segments = Vec::new();
    for (corridor, tiles) in board
        .maze
        .corridors()
        .iter()
        .map(|corridor| &corridor.tiles)
        .enumerate()
    {
        let mut from = 0;
        for to in 1..tiles.len() {
            let is_break = |index: usize| scene.is_closed(tiles[index - 1], tiles[index]);
            if to + 1 < tiles.len()
                && tiles[to] != board.state.pacman()
                && !is_break(to)
                && !is_break(to + 1)
            {
                continue;
            }
            if !is_break(to) {
                for ends in
                    turning_points(&tiles[from..=to], |tile| board.state.has_pill(tile)).windows(2)
                {
                    let part = from + ends[0]..from + ends[1] + 1;
                    // An empty ring leads nowhere.
                    segments.extend((tiles[part.start] != tiles[part.end - 1]).then_some(
                        Segment {
                            corridor,
                            tiles: part,
                        },
                    ));
                }
            }
            from = to;
        }
    }
    segments
}

fn turning_points(tiles: &[Tile], has_pill: impl Fn(Tile) -> bool) -> Vec<usize> {
    let length = tiles.len() - 1;
    let pills: Vec<usize> = (1..length)
        .filter(|&index| has_pill(tiles[index]))
        .collect();
    let mut points = vec![0, length];
    if let (Some(&first), Some(&last)) = (pills.first(), pills.last()) {
        points.extend([first, last]);
        let (from_start, from_end) = (last, length - first);
        for (near_walks, far_walks, one_sided) in [
            (2, 2, 2 * from_start.min(from_end)),
            (1, 2, from_start),
            (2, 1, from_end),
        ] {
            let cost = |gap: &&[usize]| near_walks * gap[0] + far_walks * (length - gap[1]);
            points.extend(
                pills
                    .windows(2)
                    .min_by_key(cost)
                    .filter(|gap| cost(gap) < one_sided)
                    .unwrap_or_default(),
            );
        }
    }
    points.sort_unstable();
    points.dedup();
    points
}
