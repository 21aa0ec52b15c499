//! Every method against a plain search over (node, requirements met), on random graphs.

use pathfinding::directed::dijkstra::dijkstra;

use super::distances::{CANDIDATES, Distances};
use super::incumbent::QUICK_WINDOWS;
use super::network::{Dijkstra, Pending};
use super::runs::{ANYWHERE, Port, Runs};
use super::windows::Windows;
use super::*;
use crate::solver::Options;
use crate::solver::ids::Id;

fn random_network(dice: &mut Dice, one_way: bool) -> Network {
    let count = 2 + dice.below(13);
    let node_odds = dice.fraction();
    let edge_odds = dice.fraction() * 0.3;
    let mut pairs: Vec<[usize; 2]> = (1..count)
        .map(|node| [node - 1 - dice.below(node.min(3)), node])
        .collect();
    let tree = pairs.len();
    pairs.extend(
        (0..dice.below(count))
            .map(|_| [dice.below(count), dice.below(count)])
            .filter(|[one, other]| one != other),
    );
    let edge = |(index, ends): (usize, &[usize; 2])| {
        let cost = Some(dice.below(6) as i64);
        let back = if one_way && dice.below(3) == 0 {
            (index < tree).then_some(dice.below(6) as i64)
        } else {
            cost
        };
        Edge {
            ends: ends.map(NodeId::new),
            costs: [cost, back],
            required: index < 12 && dice.fraction() < edge_odds,
        }
    };
    let edges = pairs.iter().enumerate().map(edge).collect();
    Network::new(
        dice.below(count),
        (0..count).map(|_| dice.fraction() < node_odds).collect(),
        edges,
    )
}

fn brute_force(network: &Network) -> i64 {
    let node_bit = |node: usize| u64::from(network.required[node]) << node;
    let edge_bit = |edge: usize| u64::from(network.edges[edge].required) << (20 + edge);
    let all = (0..network.node_count())
        .map(node_bit)
        .chain((0..network.edges.len()).map(edge_bit))
        .sum::<u64>();
    let successors = |&(node, met): &(usize, u64)| {
        let step = move |&leg: &Leg| {
            Some((
                (
                    network.head(leg),
                    met | node_bit(network.head(leg)) | edge_bit(leg.edge()),
                ),
                network.cost(leg)?,
            ))
        };
        network.legs(node).iter().filter_map(step)
    };
    dijkstra(
        &(network.start, node_bit(network.start)),
        successors,
        |&(_, met)| met == all,
    )
    .unwrap()
    .1
}

#[track_caller]
fn checked_cost(network: &Network, walk: &[Leg]) -> i64 {
    let mut here = network.start;
    let mut pending = Pending::new(network);
    for &leg in walk {
        assert_eq!(network.tail(leg), here, "{network:?}");
        here = network.head(leg);
        pending.pass(network, leg);
    }
    assert_eq!(pending.left(), 0, "{network:?}");
    network.cost_of(walk).unwrap()
}

fn for_random_networks(one_way: bool, check: impl Fn(&Network, i64, &mut Budget)) {
    let mut dice = Dice::new(1);
    for _ in 0..1500 {
        let network = random_network(&mut dice, one_way);
        if Pending::new(&network).left() > 0 {
            check(
                &network,
                brute_force(&network),
                &mut Budget::new(&Options::default()),
            );
        }
    }
}

#[test]
fn a_sweep_never_overstates_its_bound_and_ends_at_the_optimum() {
    for_random_networks(false, |network, optimum, budget| {
        let contraction = Contraction::new(network);
        let mut sweep = Sweep::new(&contraction.graph, MAX_SLOTS, MAX_TABLE, budget)
            .unwrap()
            .unwrap();
        let mut best = None;
        for beam in [1, 4, usize::MAX] {
            best = sweep.run(beam, budget).unwrap().or(best);
            assert!(sweep.lower_bound() <= optimum, "{network:?}");
        }
        assert_eq!(sweep.lower_bound(), optimum, "{network:?}");
        assert_eq!(
            checked_cost(
                network,
                &euler::walk(network, contraction.multiplicities(&best.unwrap()))
            ),
            optimum
        );
    });
}

#[test]
fn best_first_search_finds_the_optimum_that_the_widest_beam_draws() {
    for_random_networks(false, |network, optimum, budget| {
        let contraction = Contraction::with_ties(network, Some(&mut Dice::new(optimum as u64)));
        let [mut best_first, mut by_beam] = [(); 2].map(|()| {
            let sweep = Sweep::new(&contraction.graph, MAX_SLOTS, MAX_TABLE, budget);
            sweep.unwrap().unwrap()
        });
        let found = best_first.search(usize::MAX, budget).unwrap().unwrap();
        assert_eq!(best_first.lower_bound(), optimum, "{network:?}");
        let walk = euler::walk(network, contraction.multiplicities(&found));
        assert_eq!(checked_cost(network, &walk), optimum, "{network:?}");

        let drawn = by_beam.run(usize::MAX, budget).unwrap().unwrap();
        let [found, drawn] = [found, drawn].map(|traversals| {
            let noises = traversals
                .iter()
                .map(|traversal| u32::from(traversal.noise));
            noises.sum::<u32>()
        });
        assert_eq!(found, drawn, "{network:?}");
    });
}

#[test]
fn best_first_search_that_is_cut_short_never_overstates_its_bound() {
    let unproved = std::cell::Cell::new(0);
    for_random_networks(false, |network, optimum, budget| {
        let graph = Contraction::new(network).graph;
        let mut sweep = Sweep::new(&graph, MAX_SLOTS, MAX_TABLE, budget)
            .unwrap()
            .unwrap();
        for max_states in [1, 5, 15] {
            sweep.search(max_states, budget).unwrap();
            assert!(sweep.lower_bound() <= optimum, "{network:?}");
        }
        unproved.set(unproved.get() + u32::from(!sweep.is_settled()));
    });
    assert!(unproved.get() > 0);
}

#[test]
fn moats_count_the_way_to_far_clusters_before_any_search() {
    // A ladder from the start, with a required square in its middle and one at its end. Their degrees are right
    // as they are, so the parities alone would leave the middle one an island.
    let rungs = 12;
    let rails = (0..2 * rungs - 2).map(|node| [node, node + 2]);
    let pairs = rails.chain((0..rungs).map(|rung| [2 * rung, 2 * rung + 1]));
    let is_in_square = |ends: [usize; 2], first: usize| first <= ends[0] && ends[1] < first + 4;
    let edge = |ends: [usize; 2]| Edge {
        ends: ends.map(NodeId::new),
        costs: [Some(3); 2],
        required: is_in_square(ends, 10) || is_in_square(ends, 2 * rungs - 4),
    };
    let network = Network::new(0, vec![false; 2 * rungs], pairs.map(edge).collect());
    let graph = Contraction::new(&network).graph;
    let budget = &mut Budget::new(&Options::default());
    let by_parity = parity::cheapest_join(&graph, |_| 0, budget)
        .unwrap()
        .unwrap()
        .cost;
    let mut sweep = Sweep::new(&graph, MAX_SLOTS, MAX_TABLE, budget)
        .unwrap()
        .unwrap();
    // A beam of no states drops everything, so its bound is the heuristic's.
    assert!(sweep.run(0, budget).unwrap().is_none());
    assert!((by_parity + 1..=brute_force(&network)).contains(&sweep.lower_bound()));
}

#[test]
fn a_drawn_walk_is_as_short_and_may_use_other_edges() {
    let others = std::cell::Cell::new(0);
    for_random_networks(false, |network, optimum, budget| {
        let first = route(network, None, budget).unwrap().unwrap().walk;
        let drawn = route(network, Some(Dice::new(2)), budget)
            .unwrap()
            .unwrap()
            .walk;
        assert_eq!(checked_cost(network, &drawn), optimum, "{network:?}");
        let edges = |walk| euler::multiplicities(network, walk);
        others.set(others.get() + u32::from(edges(&drawn) != edges(&first)));
    });
    assert!(others.get() > 0);
}

#[test]
fn trees_and_joins_bound_the_optimum_and_make_valid_walks() {
    for_random_networks(false, |network, optimum, budget| {
        let mut best = Incumbent::new(network);
        best.span(budget).unwrap();
        assert!(checked_cost(network, &best.walk.take().unwrap()) >= optimum);
        best.cost = i64::MAX;
        best.join(&Contraction::new(network), budget)
            .unwrap()
            .unwrap();
        assert!(checked_cost(network, &best.walk.unwrap()) >= optimum);
        assert!(best.lower_bound <= optimum, "{network:?}");
    });
}

#[test]
fn prices_on_cuts_never_overstate_the_bound_and_nearly_always_reach_the_optimum() {
    let [by_join, by_cuts] = [(); 2].map(|()| std::cell::Cell::new(0));
    for_random_networks(false, |network, optimum, budget| {
        let graph = Contraction::new(network).graph;
        let join = parity::cheapest_join(&graph, |_| 0, budget)
            .unwrap()
            .unwrap();
        let mut bound = join.cost;
        // A target beyond the optimum draws the prices too high, if they can be.
        cuts::raise(&graph, &mut bound, optimum + 3, 100_000, budget).unwrap();
        assert!(bound <= optimum, "{network:?}");
        by_join.set(by_join.get() + optimum - join.cost);
        by_cuts.set(by_cuts.get() + optimum - bound);
    });
    assert!(
        10 * by_cuts.get() < by_join.get(),
        "{by_cuts:?} {by_join:?}"
    );
}

#[test]
fn a_new_order_of_runs_is_a_valid_walk_and_nearly_always_the_shortest() {
    // Large costs do not fit into a table of distances.
    for scale in [1, 100_000] {
        let [before, after] = [(); 2].map(|()| std::cell::Cell::new(0));
        for_random_networks(false, |network, optimum, budget| {
            let mut edges = network.edges.clone();
            for edge in &mut edges {
                edge.costs = [Some(scale * edge.cost()); 2];
            }
            let network = &Network::new(network.start, network.required.clone(), edges);
            let mut best = Incumbent::new(network);
            best.offer(stops::nearest_first(network, u64::MAX, budget).unwrap());
            before.set(before.get() + best.cost - scale * optimum);
            let contraction = Contraction::new(network);
            budget
                .lend(20_000, |budget| best.reorder(&contraction, 1, budget))
                .unwrap();
            after.set(after.get() + checked_cost(network, &best.walk.unwrap()) - scale * optimum);
        });
        assert!(5 * after.get() < before.get(), "{after:?} {before:?}");
    }
}

#[test]
fn the_table_of_distances_agrees_with_dijkstra() {
    for_random_networks(false, |network, _, budget| {
        let contraction = Contraction::new(network);
        let runs = Runs::new(network, &contraction);
        let Distances { neighbours, table } =
            Distances::new(&runs, &contraction, false, budget).unwrap();
        let table = table.unwrap();
        let mut search = Dijkstra::new(network);
        let ports = (0..runs.port_count() as Port).filter(|&port| port != ANYWHERE);
        for from in ports.clone() {
            search.search([runs.nodes[from as usize]], |_, _| false);
            let mut others = Vec::new();
            for to in ports.clone() {
                let distance = search.distance(runs.nodes[to as usize]);
                assert_eq!(table.between(from, to), distance, "{network:?}");
                others.extend((to / 2 != from / 2).then_some((to, distance)));
            }
            others.sort_by_key(|&(_, distance)| distance);
            let nearest = &neighbours[from as usize][1..];
            assert!(others.starts_with(nearest), "{network:?}");
            assert!(nearest.len() >= others.len().min(CANDIDATES), "{network:?}");
        }
    });
}

/// The least cost of matching all vertices of a set, by trying each mate for the first.
fn cheapest_matching(edges: &[([u32; 2], i64)], count: usize) -> Option<i64> {
    let mut costs = vec![Some(0)];
    for set in 1..1_usize << count {
        let pairs = edges
            .iter()
            .map(|&([one, other], cost)| (1 << one | 1 << other, cost));
        let fitting = pairs.filter(|&(pair, _): &(usize, i64)| {
            set & pair == pair && pair.trailing_zeros() == set.trailing_zeros()
        });
        costs.push(
            fitting
                .filter_map(|(pair, cost)| Some(costs[set ^ pair]? + cost))
                .min(),
        );
    }
    costs.pop().flatten()
}

#[test]
fn blossoms_find_the_cheapest_perfect_matching() {
    let mut dice = Dice::new(3);
    let mut perfect = 0;
    for _ in 0..1000 {
        let count = 2 + 2 * dice.below(6);
        let odds = 0.2 + 0.5 * dice.fraction();
        let dearest = [2, 6, 100][dice.below(3)];
        let pairs = (0..count as u32).flat_map(|one| (0..one).map(move |other| [one, other]));
        let pairs: Vec<_> = pairs.filter(|_| dice.fraction() < odds).collect();
        let edges: Vec<_> = pairs
            .into_iter()
            .map(|pair| (pair, dice.below(dearest) as i64))
            .collect();
        let mates = matching::cheapest(
            count,
            &edges,
            u64::MAX,
            &mut Budget::new(&Options::default()),
        )
        .unwrap();
        let cost = mates.map(|mates| {
            let is_matched = |&&([one, other], _): &&([u32; 2], i64)| {
                mates[one as usize] == other && mates[other as usize] == one
            };
            assert_eq!(2 * edges.iter().filter(is_matched).count(), count);
            edges.iter().filter(is_matched).map(|&(_, cost)| cost).sum()
        });
        assert_eq!(cost, cheapest_matching(&edges, count), "{edges:?}");
        perfect += usize::from(cost.is_some());
    }
    assert!(perfect > 500);
}

#[test]
fn tours_with_one_way_edges_are_valid_and_honestly_bounded() {
    for_random_networks(true, |network, optimum, budget| {
        let tour = route(network, None, budget).unwrap().unwrap();
        let cost = checked_cost(network, &tour.walk);
        assert!(
            tour.lower_bound <= optimum && (cost == optimum || !stops::are_few(network)),
            "{network:?}"
        );
        let first = stops::nearest_first(network, u64::MAX, budget)
            .unwrap()
            .unwrap();
        let improved = Stops::new(network, budget)
            .unwrap()
            .unwrap()
            .improved(&first, budget)
            .unwrap()
            .unwrap();
        assert!(
            (optimum..=checked_cost(network, &first)).contains(&checked_cost(network, &improved))
        );
    });
}

#[test]
fn windows_keep_a_walk_valid_and_shorten_it() {
    let mut dice = Dice::new(2);
    for _ in 0..12 {
        let side = 12;
        let odds = 0.2 + dice.fraction();
        let neighbours = (0..side * side).flat_map(|node| [[node, node + 1], [node, node + side]]);
        let pairs = neighbours
            .filter(|&[one, other]| other < side * side && (other % side > 0 || one % side == 0));
        let edge = |ends: [usize; 2]| Edge {
            ends: ends.map(NodeId::new),
            costs: [Some(1 + dice.below(4) as i64); 2],
            required: dice.fraction() < odds / 4.0,
        };
        let edges = pairs.map(edge).collect();
        let network = Network::new(
            dice.below(144),
            (0..144).map(|_| dice.fraction() < odds).collect(),
            edges,
        );
        let budget = &mut Budget::new(&Options::default());
        let first = stops::nearest_first(&network, u64::MAX, budget)
            .unwrap()
            .unwrap();
        let contraction = Contraction::new(&network);
        let mut windows = Windows::new(&contraction, euler::multiplicities(&network, &first));
        for size in QUICK_WINDOWS {
            windows.pass(size, |_, _| true, u64::MAX, budget).unwrap();
        }
        assert!(
            checked_cost(&network, &euler::walk(&network, windows.multiplicities))
                < checked_cost(&network, &first)
        );
    }
}
