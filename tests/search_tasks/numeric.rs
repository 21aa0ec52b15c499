//! Random numeric tasks: counters, products, undefined values, effects that clash, and scores.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Dice, Texts};

/// Only the metric reads `(score)`. Each metric comes with what a point and a step add to its badness.
pub const METRICS: [(&str, f64, f64); 8] = [
    ("", 0.0, 1.0),
    ("(:metric minimize (score))", 1.0, 0.0),
    (
        "(:metric minimize (+ 3 (* 2 (score)) (total-time)))",
        2.0,
        1.0,
    ),
    ("(:metric maximize (- (score) (total-time)))", -1.0, 1.0),
    ("(:metric maximize (- 10 (score)))", 1.0, 0.0),
    ("(:metric minimize (+ (score) (x a)))", 1.0, 0.0),
    ("(:metric maximize (* (x a) (y)))", 0.0, 0.0),
    ("(:metric minimize (+ (score) (unset)))", 1.0, 0.0),
];

const VARIABLES: [&str; 8] = [
    "(x ?o)", "(x ?o)", "(y)", "(y)", "(x a)", "(z)", "(x b)", "(unset)",
];

struct Writer {
    dice: Dice,
    /// The variables that this task uses.
    variables: &'static [&'static str],
    /// How rarely anything is more than a variable and a number.
    plainness: usize,
}

impl Writer {
    fn variable(&mut self) -> &'static str {
        self.dice.pick(self.variables)
    }

    fn value(&mut self) -> String {
        if !self.dice.one_in(self.plainness) {
            return self
                .dice
                .pick(&["0", "1", "1", "1", "2", "3", "0.5", "(size ?o)"])
                .into();
        }
        if self.dice.one_in(2) {
            return self.variable().into();
        }
        let operator = self.dice.pick(&["+", "-", "*", "/"]);
        format!("({operator} {} {})", self.variable(), self.value())
    }

    fn literal(&mut self) -> String {
        let atom = self.dice.pick(&["(p ?o)", "(p ?o)", "(q)", "(p a)"]);
        if self.dice.one_in(3) {
            format!("(not {atom})")
        } else {
            atom.into()
        }
    }

    fn condition(&mut self) -> String {
        match self.dice.below(10) {
            0..3 => self.literal(),
            3 => format!("(or {} {})", self.condition(), self.condition()),
            4 => format!("(not {})", self.condition()),
            _ => {
                let comparator = self.dice.pick(&["<", "<=", "=", ">=", ">"]);
                format!("({comparator} {} {})", self.variable(), self.value())
            }
        }
    }

    /// A precondition that keeps the effect's variable in bounds, and the effect.
    fn effect(&mut self) -> (String, String) {
        let variable = self.variable();
        let (guard, effect) = match self.dice.below(12) {
            0..4 => (String::new(), self.literal()),
            4..7 => (
                format!("(< {variable} 3)"),
                format!("(increase {variable} {})", self.value()),
            ),
            7..9 => (
                format!("(> {variable} 0)"),
                format!("(decrease {variable} {})", self.value()),
            ),
            9 => (
                format!("(< 0.5 {variable}) (< {variable} 3)"),
                format!(
                    "({} {variable} {})",
                    self.dice.pick(&["scale-up", "scale-down"]),
                    self.value()
                ),
            ),
            _ => (
                String::new(),
                format!("(assign {variable} {})", self.value()),
            ),
        };
        let effect = match self.dice.below(8) {
            0 | 1 => format!("(when {} {effect})", self.condition()),
            2 => format!("(forall (?o) (when {} {effect}))", self.condition()),
            _ => effect,
        };
        (guard, effect)
    }

    /// A precondition, and an effect on the score. Rewards come with a fact that stays, so they end.
    fn charge(&mut self) -> (&'static str, String) {
        let change = self.dice.pick(&["increase", "decrease"]);
        match self.dice.below(8) {
            0 => (
                "(not (done ?o))",
                format!("(done ?o) ({change} (score) {})", self.value()),
            ),
            1 => (
                "",
                format!("(when (not (done ?o)) (and (done ?o) ({change} (score) 4)))"),
            ),
            2..5 => ("", format!("(increase (score) {})", self.value())),
            _ => ("", String::new()),
        }
    }
}

/// Its metric is number `seed % 8` of [`METRICS`]. Each action has one parameter.
pub fn numeric(seed: u64) -> Texts {
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let variables = &VARIABLES[..2 + dice.below(VARIABLES.len() - 1)];
    let plainness = [3, 6, 1000][dice.below(3)];
    let mut writer = Writer {
        dice,
        variables,
        plainness,
    };
    let mut domain = format!(
        "(define (domain random) (:constants a b) (:predicates (p ?o) (q) (done ?o) (d ?o))
         (:functions (x ?o) (y) (z) (unset) (size ?o) (score)) (:derived (d ?o) {})\n",
        writer.condition()
    );
    for index in 0..3 + writer.dice.below(4) {
        let (guard, charge) = writer.charge();
        let mut precondition = match writer.dice.below(6) {
            0 => format!("{guard} (d ?o)"),
            1 => format!("{guard} (not (d ?o))"),
            2 | 3 => format!("{guard} {}", writer.condition()),
            _ => guard.into(),
        };
        let mut effects = charge;
        for _ in 0..=writer.dice.below(3) {
            let (guard, effect) = writer.effect();
            precondition += &guard;
            effects += &effect;
        }
        domain += &format!(
            "(:action act{index} :parameters (?o) :precondition (and {precondition}) :effect (and {effects}))\n"
        );
    }
    let done = writer.dice.pick(&["", "", "(done a)", "(done a) (done b)"]);
    let goal = [("?o", "a"), ("?o", "b")].map(|(from, to)| writer.condition().replace(from, to));
    let size = writer.dice.pick(&["(= (size b) 2)", ""]);
    let problem = format!(
        "(define (problem random) (:domain random)
         (:init (= (x a) 0) (= (x b) 1) (= (y) 2) (= (z) 0) (= (size a) 1) {size} (= (score) 5))
         (:goal (and {done} {})) {})",
        goal.join(" "),
        METRICS[seed as usize % METRICS.len()].0
    );
    (domain + ")", problem)
}
