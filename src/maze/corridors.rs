//! The paper's graph: junctions and dead ends are nodes, and the corridors between them are edges.

use super::{Direction, Maze, Tile};

/// The tiles from one node to the next. A ring has the same node at both ends.
#[derive(Clone, Debug)]
pub struct Corridor {
    /// Every tile in order, both nodes included.
    pub tiles: Vec<Tile>,
}

/// Where a step in some direction leads if it is followed to the next node.
#[derive(Clone, Copy, Debug, Default)]
struct Ahead {
    node: Tile,
    moves: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    corridors: Vec<Corridor>,
    ahead: Vec<[Ahead; 4]>,
}

impl Maze {
    /// Whether `tile` is a junction or a dead end. In a maze that is one ring, the start is its node.
    #[inline]
    pub fn is_node(&self, tile: Tile) -> bool {
        self.floor[tile.index()].is_node
    }

    /// The corridors that Pac-Man can reach.
    pub fn corridors(&self) -> &[Corridor] {
        &self.graph.corridors
    }

    /// The next node in an open `direction`, and the moves to it.
    #[inline]
    pub fn node_ahead(&self, tile: Tile, direction: Direction) -> (Tile, u32) {
        let ahead = self.graph.ahead[tile.index()][direction as usize];
        (ahead.node, ahead.moves)
    }

    /// The tiles after `tile` in an open `direction`, up to and with the next node.
    pub fn walk(&self, tile: Tile, direction: Direction) -> impl Iterator<Item = Tile> {
        let first = (direction, self.step(tile, direction));
        let next = |&(heading, tile): &(Direction, Tile)| {
            let onward = self.onward(tile, heading).filter(|_| !self.is_node(tile))?;
            Some((onward, self.step(tile, onward)))
        };
        std::iter::successors(Some(first), next).map(|(_, tile)| tile)
    }

    /// The way on from a corridor `tile` that was entered with `heading`.
    #[inline]
    pub fn onward(&self, tile: Tile, heading: Direction) -> Option<Direction> {
        self.exits(tile)
            .preferably_without(heading.opposite())
            .first()
    }

    /// Whether `tile` lies inside a corridor that leaves the grid.
    #[inline]
    pub fn in_tunnel(&self, tile: Tile) -> bool {
        self.floor[tile.index()].in_tunnel
    }
}

pub(super) fn trace(maze: &mut Maze) {
    for floor in &mut maze.floor {
        floor.is_node = floor.exits.len() != 2;
    }
    if !maze.tiles().any(|tile| maze.is_node(tile)) {
        maze.floor[maze.start.index()].is_node = true;
    }
    let mut graph = Graph {
        corridors: Vec::new(),
        ahead: vec![[Ahead::default(); 4]; maze.tile_count()],
    };
    for node in maze.tiles().filter(|&tile| maze.is_node(tile)) {
        for direction in maze.exits(node).iter() {
            if graph.ahead[node.index()][direction as usize].moves == 0 {
                let tiles = std::iter::once(node).chain(maze.walk(node, direction));
                graph.add(maze, tiles.collect());
            }
        }
    }
    for Corridor { tiles } in &graph.corridors {
        let wraps = |step: &[Tile]| maze.point(step[0]).manhattan(maze.point(step[1])) > 1;
        if tiles.windows(2).any(wraps) {
            for tile in &tiles[1..tiles.len() - 1] {
                maze.floor[tile.index()].in_tunnel = true;
            }
        }
    }
    maze.graph = graph;
}

impl Graph {
    fn add(&mut self, maze: &Maze, tiles: Vec<Tile>) {
        let length = tiles.len() - 1;
        for (index, step) in tiles.windows(2).enumerate() {
            let direction = maze
                .direction(step[0], step[1])
                .expect("a walk moves between neighbours");
            self.ahead[step[0].index()][direction as usize] = Ahead {
                node: tiles[length],
                moves: (length - index) as u32,
            };
            self.ahead[step[1].index()][direction.opposite() as usize] = Ahead {
                node: tiles[0],
                moves: index as u32 + 1,
            };
        }
        self.corridors.push(Corridor { tiles });
    }
}
