//! Seeded random tasks, as PDDL text, that are small enough to search exhaustively.

#[allow(
    dead_code,
    reason = "only some of the tests that share this module have numbers"
)]
pub mod numeric;

#[allow(dead_code, reason = "the unit tests of search share this module")]
pub mod side;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A domain and a problem.
pub type Texts = (String, String);

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }

    fn several(
        &mut self,
        least: usize,
        most: usize,
        mut make: impl FnMut(&mut Self) -> String,
    ) -> String {
        let count = least + self.below(most - least + 1);
        (0..count).map(|_| make(self)).collect::<Vec<_>>().join(" ")
    }
}

const OBJECTS: [&str; 3] = ["a", "b", "c"];
const TYPES: [&str; 5] = ["object", "thing", "small", "large", "(either small odd)"];
const FLUENTS: [(&str, usize); 6] = [("f", 0), ("g", 0), ("p", 1), ("p", 1), ("q", 1), ("r", 2)];
const STATICS: [(&str, usize); 2] = [("s", 1), ("t", 2)];
const DERIVED: [(&str, usize); 2] = [("d", 1), ("e", 0)];

/// What a formula may mention.
#[derive(Clone)]
struct Scope {
    variables: Vec<&'static str>,
    /// How many of `DERIVED` it may use either way.
    derived: usize,
    /// How rarely it is anything but a literal or a conjunction.
    plainness: usize,
}

impl Scope {
    fn term(&self, dice: &mut Dice) -> &'static str {
        if self.variables.is_empty() || dice.one_in(4) {
            dice.pick(&OBJECTS)
        } else {
            dice.pick(&self.variables)
        }
    }

    fn atom(&self, dice: &mut Dice, predicates: &[(&str, usize)]) -> String {
        let (name, arity) = predicates[dice.below(predicates.len())];
        format!(
            "({name} {})",
            dice.several(arity, arity, |dice| self.term(dice).into())
        )
    }

    /// The name may hide an outer variable.
    fn quantify(&self, dice: &mut Dice) -> (String, Self) {
        let name = dice.pick(&["?x", "?u", "?v"]);
        let variables = [&self.variables[..], &[name]].concat();
        (
            format!("({name} - {})", dice.pick(&TYPES)),
            Self { variables, ..*self },
        )
    }

    fn condition(&self, dice: &mut Dice, depth: usize) -> String {
        let inner = |dice: &mut Dice| self.condition(dice, depth - 1);
        if depth == 0 || !dice.one_in(self.plainness) {
            let atom = match dice.below(10) {
                0 => format!("(= {} {})", self.term(dice), self.term(dice)),
                1 | 2 => self.atom(dice, &STATICS),
                3 | 4 if self.derived > 0 => self.atom(dice, &DERIVED[..self.derived]),
                _ => self.atom(dice, &FLUENTS),
            };
            return if dice.one_in(3) {
                format!("(not {atom})")
            } else {
                atom
            };
        }
        match dice.pick(&["and", "or", "or", "not", "imply", "exists", "forall"]) {
            "not" => format!("(not {})", inner(dice)),
            "imply" => format!("(imply {} {})", inner(dice), inner(dice)),
            word @ ("and" | "or") => format!("({word} {})", dice.several(2, 3, inner)),
            word => {
                let (variables, scope) = self.quantify(dice);
                format!("({word} {variables} {})", scope.condition(dice, depth - 1))
            }
        }
    }

    fn effect(&self, dice: &mut Dice, depth: usize) -> String {
        if depth == 0 || !dice.one_in(self.plainness + 1) {
            let atom = self.atom(dice, &FLUENTS);
            return if dice.below(5) < 2 {
                format!("(not {atom})")
            } else {
                atom
            };
        }
        let (head, scope) = if dice.one_in(3) {
            let (variables, scope) = self.quantify(dice);
            (format!("forall {variables}"), scope)
        } else {
            (format!("when {}", self.condition(dice, 2)), self.clone())
        };
        format!(
            "({head} (and {}))",
            dice.several(1, 2, |dice| scope.effect(dice, depth - 1))
        )
    }
}

/// Anything from STRIPS to nested ADL with recursive rules, and with whole, zero, fractional or missing costs.
pub fn adl(seed: u64) -> Texts {
    let dice = &mut Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let plainness = [2, 2, 4, 1000][dice.below(4)];
    let derived = if dice.one_in(3) { DERIVED.len() } else { 0 };
    let scope = |variables: &[&'static str], derived| Scope {
        variables: variables.to_vec(),
        derived,
        plainness,
    };
    let mut domain = "(define (domain random) (:types small large - thing odd) (:constants a - small b - large c - odd)
        (:predicates (f) (g) (p ?x) (q ?x) (r ?x ?y) (s ?x) (t ?x ?y) (d ?x) (e)) (:functions (total-cost) (price ?x))\n"
        .to_string();
    if derived > 0 {
        let (kind, base) = (dice.pick(&TYPES), scope(&["?x"], 0).condition(dice, 2));
        let (quantifier, word) = [("exists", "and"), ("forall", "or")][dice.below(2)];
        let link = scope(&["?x", "?y"], 0).condition(dice, 1);
        let recursion = if dice.one_in(2) { "(d ?y)" } else { "(p ?y)" };
        domain += &format!("(:derived (d ?x - {kind}) {base})\n");
        domain += &format!("(:derived (d ?x) ({quantifier} (?y) ({word} {link} {recursion})))\n");
        domain += &format!("(:derived (e) {})\n", scope(&[], 1).condition(dice, 2));
    }
    for index in 0..6 + dice.below(6) {
        let variables = &["?x", "?y"][..dice.below(3)];
        let parameters: String = variables
            .iter()
            .map(|name| format!("{name} - {} ", dice.pick(&TYPES)))
            .collect();
        let scope = scope(variables, derived);
        let precondition = dice.several(1, 2, |dice| scope.condition(dice, 3));
        let effect = dice.several(1, 4, |dice| scope.effect(dice, 2));
        let price = format!("(price {})", scope.term(dice));
        let cost = dice.pick(&["0", "1", "2", "7", "0.1", &price]);
        domain += &format!(
            "(:action act{index} :parameters ({parameters}) :precondition (and {precondition})
               :effect (and {effect} (increase (total-cost) {cost})))\n"
        );
    }
    let top = scope(&[], derived);
    let init = dice.several(4, 9, |dice| top.atom(dice, &FLUENTS))
        + &dice.several(3, 10, |dice| top.atom(dice, &STATICS));
    let goal = top.condition(dice, 3) + &dice.several(1, 2, |dice| top.effect(dice, 0));
    let metric = if dice.one_in(3) {
        ""
    } else {
        "(:metric minimize (total-cost))"
    };
    let problem = format!(
        "(define (problem random) (:init {init} (= (price a) 3) (= (price b) 0.25)) (:goal (and {goal})) {metric})"
    );
    (domain + ")", problem)
}

/// One mover that eats pills on a small graph, written in one of the usual ways. Most have a twist that a routing
/// solver must either model or leave to general search.
pub fn near_tour(seed: u64) -> Texts {
    let dice = &mut Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let cells = 3 + dice.below(5);
    let cell = |dice: &mut Dice| format!("c{}", dice.below(cells));
    let action = |name: &str, needs: &str, does: &str| {
        format!(
            "(:action {name} :parameters (?a ?b) :precondition (and (at ?a) {needs}) :effect (and {does}))\n"
        )
    };
    let link = dice.pick(&[
        "(link ?a ?b)",
        "(link ?a ?b)",
        "(or (link ?a ?b) (link ?b ?a))",
    ]);
    let (mut needs, mut does) = (
        link.to_string(),
        "(not (at ?a)) (at ?b) (increase (total-cost) (length ?a ?b))".to_string(),
    );
    let (mut actions, mut init, mut goal) = (String::new(), String::new(), String::new());
    let mut twists: Vec<usize> = (0..dice.below(3)).map(|_| dice.below(14)).collect();
    twists.dedup();
    for twist in twists {
        match twist {
            0 => does += " (food ?a) (not (seen ?a))",
            1 => does += " (when (mark ?b) (and (food c1) (not (seen c1))))",
            2 => (needs, does) = (needs + " (not (burnt ?b))", does + " (burnt ?a)"),
            3 => {
                (needs, does) = (
                    needs + " (imply (door ?b) (key))",
                    does + " (when (mark ?b) (key))",
                )
            }
            4 => init += &format!(" (at {})", cell(dice)),
            5 => goal += &format!(" (at {})", cell(dice)),
            6 => goal += &format!(" (not (at {}))", cell(dice)),
            7 => {
                actions += &action(
                    "clone",
                    "(link ?a ?b) (mark ?a)",
                    "(at ?b) (increase (total-cost) 1)",
                )
            }
            8 => {
                actions += &action(
                    "shoot",
                    "(link ?a ?b)",
                    "(not (food ?b)) (seen ?b) (increase (total-cost) 1)",
                )
            }
            9 => {
                actions += &action(
                    "jump",
                    "(mark ?b)",
                    "(not (at ?a)) (at ?b) (increase (total-cost) 2)",
                )
            }
            10 => needs += " (imply (door ?b) (not (food c1)))",
            11 => {
                (goal, does) = (
                    goal + &format!(" (not (burnt {}))", cell(dice)),
                    does + " (burnt ?b)",
                )
            }
            12 => {
                actions += &action(
                    "vanish",
                    "(mark ?a) (door ?b)",
                    "(not (at ?a)) (not (food ?b)) (seen ?b)",
                )
            }
            _ => goal += &format!(" (or (at {}) (at {}))", cell(dice), cell(dice)),
        }
    }
    let eat = "(not (food ?b)) (seen ?b)";
    actions += &match dice.below(5) {
        0 => action("move", &needs, &format!("{does} {eat}")),
        1 => action(
            "move",
            &needs,
            &format!("{does} (when (food ?b) (and {eat}))"),
        ),
        2 => {
            action("move", &format!("{needs} (not (food ?b))"), &does)
                + &action(
                    "eat",
                    &format!("{needs} (food ?b)"),
                    &format!("{does} {eat}"),
                )
        }
        3 => {
            action("move", &needs, &does)
                + &action(
                    "eat",
                    &format!("{needs} (food ?b)"),
                    &format!("{does} {eat} (increase (total-cost) 1)"),
                )
        }
        _ => {
            action("move", &needs, &does)
                + &action(
                    "eat",
                    "(= ?a ?b) (food ?b)",
                    &format!("{eat} (increase (total-cost) 1)"),
                )
        }
    };
    let is_weighted = dice.one_in(2);
    for from in 0..cells {
        for to in 0..from {
            let is_linked = to + 1 == from || dice.one_in(4);
            let length = if is_weighted { dice.below(4) } else { 1 };
            for (from, to) in [(from, to), (to, from)] {
                init += &format!(
                    " (= (length c{from} c{to}) {})",
                    length + usize::from(is_weighted && dice.one_in(8))
                );
                if is_linked && !dice.one_in(10) {
                    init += &format!(" (link c{from} c{to})");
                }
            }
        }
    }
    let goal_form = dice.pick(&[
        "(seen CELL)",
        "(not (food CELL))",
        "(not (exists (?c) (food ?c)))",
    ]);
    for pill in (0..cells).filter(|&pill| pill == 1 || !dice.one_in(3)) {
        init += &format!(" (food c{pill})");
        goal += &goal_form.replace("CELL", &format!("c{pill}"));
    }
    init += &format!(" (at c0) (mark {}) (door {})", cell(dice), cell(dice));
    let constants: String = (0..cells).map(|index| format!("c{index} ")).collect();
    let domain = format!(
        "(define (domain tour) (:constants {constants}) (:functions (total-cost) (length ?a ?b))
           (:predicates (at ?c) (link ?a ?b) (food ?c) (seen ?c) (burnt ?c) (mark ?c) (door ?c) (key))\n{actions})"
    );
    let metric = if dice.one_in(3) {
        ""
    } else {
        "(:metric minimize (total-cost))"
    };
    (
        domain,
        format!("(define (problem tour) (:init {init}) (:goal (and {goal})) {metric})"),
    )
}
