//! Derived predicates, which the validator updates step by step.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

#[test]
fn a_head_may_repeat_a_variable() {
    let domain = "(:predicates (here ?a)) (:derived (meets ?a ?a) (here ?a)) (:action go :parameters (?a) :effect (here ?a))";
    let with_goal = |goal| small(domain, &format!("(:objects m n) (:goal {goal})"));
    assert_eq!(best(&with_goal("(meets n n)")), Some(1.0));
    assert_eq!(best(&with_goal("(meets m n)")), None);
    assert!(check(&with_goal("(meets m n)"), "(go m) (go n)").is_err());
}

/// Edges come and go at random, and the derived atoms must be those of a closure that is computed afresh.
#[test]
fn updates_agree_with_a_fresh_closure() {
    const NODES: usize = 6;
    let task = small(
        "(:predicates (edge ?x ?y)) (:functions (edges))
         (:derived (path ?x ?y) (or (edge ?x ?y) (exists (?z) (and (path ?x ?z) (path ?z ?y)))))
         (:derived (ends ?x) (forall (?y) (or (not (edge ?x ?y)) (ends ?y))))
         (:derived (stuck ?x) (and (> (edges) 5) (not (ends ?x)) (not (path ?x ?x))))
         (:action flip :parameters (?x ?y) :effect (and
           (when (edge ?x ?y) (and (not (edge ?x ?y)) (decrease (edges) 1)))
           (when (not (edge ?x ?y)) (and (edge ?x ?y) (increase (edges) 1)))))",
        "(:objects n0 n1 n2 n3 n4 n5) (:init (= (edges) 0)) (:goal (and))",
    );
    let [path, ends, stuck] =
        ["path", "ends", "stuck"].map(|name| task.domain().predicate(name).unwrap());
    let node = |number: usize| task.object(&format!("n{number}")).unwrap();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut simulation = Simulation::new(&task);
    let mut edges = [[false; NODES]; NODES];
    let mut stuck_seen = 0;
    for _ in 0..10_000 {
        let [from, to] = [(); 2].map(|()| dice.random_range(0..NODES));
        // A sparse graph has more paths to lose.
        if !edges[from][to] && dice.random_bool(0.75) {
            continue;
        }
        edges[from][to] ^= true;
        let flip = Source::new("plan", format!("(flip n{from} n{to})"));
        let before = simulation.clone();
        simulation
            .apply(&Plan::parse(&task, &flip).unwrap().steps[0])
            .unwrap();
        let mut paths = edges;
        for via in 0..NODES {
            for (x, y) in (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES)) {
                paths[x][y] |= paths[x][via] && paths[via][y];
            }
        }
        let count = edges.as_flattened().iter().filter(|&&edge| edge).count();
        for x in 0..NODES {
            let meets_cycle = (0..NODES).any(|y| paths[x][y] && paths[y][y]);
            let is_stuck = count > 5 && meets_cycle && !paths[x][x];
            stuck_seen += usize::from(is_stuck);
            assert_eq!(simulation.holds(ends, &[node(x)]), !meets_cycle);
            assert_eq!(simulation.holds(stuck, &[node(x)]), is_stuck);
            assert!((0..NODES).all(|y| simulation.holds(path, &[node(x), node(y)]) == paths[x][y]));
        }
        let gained = simulation
            .atoms(path)
            .filter(|args| !before.holds(path, args))
            .count();
        assert_eq!(
            simulation.added().filter(|atom| atom.0 == path).count(),
            gained
        );
    }
    assert!(stuck_seen > 100);
}

#[test]
fn to_read_a_derived_atom_is_to_read_its_premises() {
    let task = small(
        "(:predicates (on ?x)) (:derived (lit ?x) (on ?x))
         (:action look :parameters (?x) :precondition (lit ?x))
         (:action off :parameters (?x) :effect (not (on ?x)))",
        "(:objects m n) (:init (on m) (on n)) (:goal (and))",
    );
    assert!(check(&task, "0: (look m) (off n)").is_ok());
    assert!(
        check(&task, "0: (look m) (off m)")
            .unwrap_err()
            .contains("over (on m)")
    );
}
