//! Tours with side conditions, put together at random from the ways in which people model them.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Dice, Texts};

/// Pac-Man on a small graph, with standing ghosts and some kind of power.
pub fn side_conditions(seed: u64) -> Texts {
    let dice = &mut Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let cells = 4 + dice.below(4);
    let cell = |dice: &mut Dice| format!("c{}", 1 + dice.below(cells - 1));
    let action = |name: &str, precondition: &str, effect: &str| {
        format!(
            "(:action {name} :parameters (?a ?b) :precondition (and (at ?a) {precondition}) :effect (and {effect}))\n"
        )
    };
    let mut precondition = "(link ?a ?b)".to_string();
    let mut effect = "(not (at ?a)) (at ?b) (not (food ?b)) (increase (total-cost) 2)".to_string();
    let mut actions = String::new();
    let mut init = "(at c0)".to_string();
    let mut goal = "(forall (?c) (not (food ?c)))".to_string();

    let tick =
        "(when (long) (and (not (long)) (short))) (when (and (short) (not (long))) (not (short)))";
    match dice.below(4) {
        0 => effect += " (when (ghost ?b) (not (long)))",
        1 => effect += tick,
        2 => {
            precondition += " (not (due))";
            effect += " (due)";
            actions += &action("tick", "(= ?a ?b) (due)", &format!("(not (due)) {tick}"));
        }
        _ => {}
    }
    if dice.one_in(2) {
        effect += " (when (capsule ?b) (and (not (capsule ?b)) (long)))";
    } else {
        let swallow = dice.pick(&[
            "(not (capsule ?a)) (long)",
            "(long) (increase (total-cost) 3)",
        ]);
        actions += &action("swallow", "(= ?a ?b) (capsule ?a)", swallow);
    }
    match dice.below(4) {
        0 => precondition += " (safe ?b)",
        1 => precondition += " (or (not (ghost ?b)) (long) (short))",
        2 => {
            effect += " (when (not (safe ?b)) (dead))";
            goal += " (not (dead))";
        }
        _ => {
            precondition += " (not (ghost ?b))";
            actions += &action(
                "shoot",
                "(link ?a ?b) (long)",
                "(not (ghost ?b)) (not (long))",
            );
        }
    }
    if !dice.one_in(3) {
        effect += " (not (ghost ?b))";
        goal += dice.pick(&["", " (forall (?c) (not (ghost ?c)))"]);
    }
    match dice.below(8) {
        0 => goal += " (at c0)",
        1 => goal += &format!(" (or (at {}) (at {}))", cell(dice), cell(dice)),
        2 => goal += " (not (long))",
        3 => precondition += " (hungry)",
        4 => {
            actions += &action(
                "win",
                "(= ?a ?b) (not (hungry))",
                "(won) (increase (total-cost) 1)",
            );
            goal = goal.replace("(forall (?c) (not (food ?c)))", "(won)");
        }
        _ => {}
    }

    for from in 0..cells {
        for to in (0..from).filter(|&to| to + 1 == from || dice.one_in(3)) {
            init += &format!(" (link c{from} c{to}) (link c{to} c{from})");
        }
    }
    init += &dice.several(2, 4, |dice| format!("(food {})", cell(dice)));
    init += &dice.several(1, 2, |dice| format!("(ghost {})", cell(dice)));
    init += &dice.several(1, 2, |dice| format!("(capsule {})", cell(dice)));
    let constants: String = (0..cells).map(|index| format!("c{index} ")).collect();
    let derived = [
        (
            "(safe ?",
            "(:derived (safe ?c) (or (not (ghost ?c)) (long) (short)))",
        ),
        ("(hungry)", "(:derived (hungry) (exists (?c) (food ?c)))"),
    ];
    actions += &action("move", &precondition, &effect);
    let rules: String = derived
        .iter()
        .filter(|(name, _)| actions.contains(name))
        .map(|&(_, rule)| rule)
        .collect();
    let domain = format!(
        "(define (domain side) (:constants {constants}) (:functions (total-cost))
           (:predicates (at ?c) (link ?a ?b) (food ?c) (ghost ?c) (capsule ?c) (safe ?c) (hungry) (long) (short) (due) (dead) (won))
           {rules}\n{actions})"
    );
    let metric = dice.pick(&["", "(:metric minimize (total-cost))"]);
    (
        domain,
        format!("(define (problem side) (:init {init}) (:goal (and {goal})) {metric})"),
    )
}
