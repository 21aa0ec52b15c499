//! Where a state of the problem has Pac-Man, for checks that follow every walk and not just one plan.

use crate::encoding::Export;
use crate::encoding::mapping::Moves;
use crate::maze::Point;
use crate::pddl::Simulation;

impl Export {
    /// Every place that the position facts give, in order. A sound model has one at most.
    pub(crate) fn places(&self, simulation: &Simulation) -> Vec<Point> {
        let mapping = &*self.scene.mapping;
        let mut places = Vec::new();
        let mut columns = Vec::new();
        let mut rows = Vec::new();
        for fact in &mapping.position {
            for objects in simulation.atoms(fact.predicate) {
                let atom = (fact.predicate, objects);
                match mapping.read(&mapping.position, &self.job.task, atom) {
                    Some([Some(x), Some(y)]) => places.push(Point { x, y }),
                    Some([Some(x), None]) => columns.push(x),
                    Some([None, Some(y)]) => rows.push(y),
                    _ => {}
                }
            }
        }
        for x in columns {
            places.extend(rows.iter().map(|&y| Point { x, y }));
        }
        places.sort_unstable_by_key(|point| (point.y, point.x));
        places.dedup();
        places
    }

    /// Where the last step took Pac-Man, who was at `from`. `None` if it made no position fact true.
    pub(crate) fn arrival(&self, simulation: &Simulation, from: Point) -> Option<Point> {
        let mapping = &*self.scene.mapping;
        let added = simulation.added();
        added
            .filter_map(|atom| mapping.read(&mapping.position, &self.job.task, atom))
            .fold(None, |earlier, [x, y]| {
                let earlier = earlier.unwrap_or(from);
                Some(Point {
                    x: x.unwrap_or(earlier.x),
                    y: y.unwrap_or(earlier.y),
                })
            })
    }

    /// Whether the maze and the mapping let one step carry Pac-Man that far.
    pub(crate) fn has_move(&self, from: Point, to: Point) -> bool {
        let maze = self.scene.board().maze;
        let (Some(from), Some(to)) = (maze.tile_at(from), maze.tile_at(to)) else {
            return false;
        };
        match self.scene.mapping.moves {
            _ if from == to => true,
            Moves::Steps => maze.direction(from, to).is_some(),
            Moves::Corridors => {
                let leads_there = |way| maze.walk(from, way).any(|tile| tile == to);
                maze.exits(from).iter().any(leads_there)
            }
            _ => maze.is_reachable(to),
        }
    }
}
