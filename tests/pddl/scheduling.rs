//! The embedded planner on temporal tasks whose shortest makespans are known by reasoning, and on random ones.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

fn outcome(task: &Task) -> Outcome {
    let options = Options {
        work_limit: Some(1 << 27),
        ..Options::default()
    };
    solve(task, &options).outcome
}

/// The plan's cost, which includes a few separations of 0.001.
fn cost(task: &Task) -> f64 {
    let Outcome::Solved { plan, .. } = outcome(task) else {
        panic!("{:?}", outcome(task));
    };
    check(task, &plan.to_ipc(task, Cost(0.0))).unwrap().0
}

fn assert_takes(task: &Task, makespan: f64) {
    let found = cost(task);
    assert!(
        (makespan..makespan + 0.02).contains(&found),
        "{found} is not {makespan}"
    );
}

#[test]
fn work_is_shared_and_overlaps() {
    let task = small(
        "(:types worker job) (:predicates (idle ?w) (done ?j)) (:functions (size ?j))
         (:durative-action do :parameters (?w - worker ?j - job) :duration (= ?duration (size ?j))
           :condition (at start (idle ?w))
           :effect (and (at start (not (idle ?w))) (at end (idle ?w)) (at end (done ?j))))",
        "(:objects ann bob - worker a b c d e - job)
         (:init (idle ann) (idle bob) (= (size a) 3) (= (size b) 3) (= (size c) 2) (= (size d) 2) (= (size e) 2))
         (:goal (forall (?j - job) (done ?j)))",
    );
    assert_takes(&task, 6.0);
}

fn candles(count: usize, burning: &str) -> Task {
    small(
        &format!("(:types candle page) (:predicates (fresh ?c) (lit ?c) (read ?p) (idle))
         (:durative-action burn :parameters (?c - candle) :duration {burning} :condition (at start (fresh ?c))
           :effect (and (at start (not (fresh ?c))) (at start (lit ?c)) (at end (not (lit ?c)))))
         (:durative-action read :parameters (?p - page ?c - candle) :duration (= ?duration 2)
           :condition (and (at start (idle)) (over all (lit ?c)))
           :effect (and (at start (not (idle))) (at end (idle)) (at end (read ?p))))"),
        &format!(
            "(:objects c0 c1 - candle p q r s - page) (:init (idle) {}) (:goal (forall (?p - page) (read ?p)))",
            (0..count).map(|number| format!("(fresh c{number})")).collect::<String>()
        ),
    )
}

#[test]
fn one_action_fits_inside_another() {
    assert_takes(&candles(2, "(= ?duration 5)"), 8.0);
    assert_takes(&candles(1, "(<= ?duration 50)"), 8.0);
}

#[test]
fn only_a_goal_out_of_reach_is_called_unsolvable() {
    assert_eq!(outcome(&candles(0, "(= ?duration 5)")), Outcome::Unsolvable);
    assert_eq!(outcome(&candles(1, "(= ?duration 5)")), Outcome::GaveUp);
    // Each start supports the other's invariant, so there is a plan only if they start at once.
    let mutual = small(
        "(:predicates (p) (q) (done))
         (:durative-action a :duration (= ?duration 1) :condition (over all (q)) :effect (and (at start (p)) (at end (done))))
         (:durative-action b :duration (= ?duration 1) :condition (over all (p)) :effect (at start (q)))",
        "(:goal (done))",
    );
    assert!(check(&mutual, "0: (a) [1]\n0: (b) [1]").is_ok());
    assert_ne!(outcome(&mutual), Outcome::Unsolvable);
}

#[test]
fn an_end_may_need_what_its_start_sets_going() {
    let task = small(
        "(:predicates (asked) (answered) (done))
         (:durative-action ask :duration (= ?duration 4) :condition (at end (answered))
           :effect (and (at start (asked)) (at end (done))))
         (:durative-action answer :duration (= ?duration 3) :condition (at start (asked)) :effect (at end (answered)))",
        "(:goal (done))",
    );
    assert_takes(&task, 4.0);
}

#[test]
fn timed_literals_are_waited_for_and_beaten() {
    let domain = "(:predicates (open) (sent) (packed))
        (:durative-action pack :duration (= ?duration 3) :effect (at end (packed)))
        (:durative-action send :duration (= ?duration 2)
          :condition (and (at start (packed)) (over all (open))) :effect (at end (sent)))";
    let with = |init: &str, goal: &str| small(domain, &format!("(:init {init}) (:goal {goal})"));
    assert_takes(
        &with(
            "(at 1 (open)) (at 4 (not (open))) (at 9 (open)) (at 11 (not (open)))",
            "(sent)",
        ),
        11.0,
    );
    assert_takes(
        &with("(open) (at 6 (not (open)))", "(and (sent) (not (open)))"),
        5.0,
    );
    assert_eq!(
        outcome(&with("(open) (at 4 (not (open)))", "(sent)")),
        Outcome::GaveUp
    );
}

#[test]
fn durations_may_depend_on_numbers_and_numbers_on_durations() {
    let ferry = read(
        include_str!("../data/pddl/ferry-domain.pddl"),
        include_str!("../data/pddl/ferry-problem.pddl"),
    );
    assert_takes(&ferry.unwrap(), 13.0);
    let charging = small(
        "(:predicates (plug)) (:functions (charge))
         (:durative-action charge :duration (and (>= ?duration 1) (<= ?duration 4)) :condition (at start (plug))
           :effect (and (at start (not (plug))) (at end (plug)) (at end (increase (charge) (/ ?duration 2)))))",
        "(:init (plug) (= (charge) 0)) (:goal (= (charge) 2.5))",
    );
    assert_takes(&charging, 5.0);
}

/// Four actions over four atoms, with conditions and effects at any moment, and perhaps a timed literal.
fn random_texts(seed: u64) -> [String; 2] {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut literals = |wrappers: &[&str], share: f64| -> String {
        let mut text = String::new();
        for (wrapper, atom) in wrappers
            .iter()
            .flat_map(|wrapper| (0..4).map(move |atom| (wrapper, atom)))
        {
            if dice.random_bool(share) {
                let literal = if dice.random_bool(0.65) {
                    format!("(p{atom})")
                } else {
                    format!("(not (p{atom}))")
                };
                text += &format!("({wrapper} {literal})");
            }
        }
        text
    };
    let actions: String = (0..4)
        .map(|number| {
            format!(
                "(:durative-action a{number} :parameters () :duration (= ?duration {}) :condition (and {}) :effect (and {}))",
                number + 1,
                literals(&["at start", "over all", "at end"], 0.15),
                literals(&["at start", "at end"], 0.35)
            )
        })
        .collect();
    [
        format!(
            "(define (domain d) (:requirements :adl :durative-actions :timed-initial-literals) (:predicates (p0) (p1) (p2) (p3)) {actions})"
        ),
        format!(
            "(define (problem p) (:domain d) (:init {}) (:goal (and {})) (:metric minimize (total-time)))",
            literals(&["at 2.5"], 0.1),
            literals(&["and"], 0.7)
        ),
    ]
}

/// Random plans find what they can. Wherever they do, the planner must not say that there is none, and should find one.
#[test]
fn random_plans_never_refute_the_planner() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut solvable = 0;
    let mut missed = Vec::new();
    for seed in 0..150 {
        let [domain, problem] = random_texts(seed);
        let task = read(&domain, &problem).unwrap();
        let mut random_plan = || -> String {
            let step = |place: u32| {
                let action = dice.random_range(0..4);
                format!(
                    "{}.0{place}: (a{action}) [{}]\n",
                    dice.random_range(0..7),
                    action + 1
                )
            };
            (0..seed as u32 % 3 + 2).map(step).collect()
        };
        let has_plan = (0..150).any(|_| check(&task, &random_plan()).is_ok());
        solvable += usize::from(has_plan);
        match outcome(&task) {
            Outcome::Solved { plan, .. } => assert!(validate(&task, &plan).is_ok(), "seed {seed}"),
            Outcome::Unsolvable => assert!(!has_plan, "seed {seed}"),
            _ => missed.extend(has_plan.then_some(seed)),
        }
    }

    assert!(
        solvable > 30 && missed.len() * 20 <= solvable,
        "{solvable} solvable, missed {missed:?}"
    );
}

#[test]
#[ignore = "needs VAL"]
fn val_accepts_our_plans_for_random_tasks() {
    let mut checked = 0;
    for seed in 1000..1200 {
        let [domain, problem] = random_texts(seed);
        let task = read(&domain, &problem).unwrap();
        if let Outcome::Solved { plan, .. } = outcome(&task)
            && !plan.steps.is_empty()
        {
            let text = plan.to_ipc(&task, Cost(0.0));
            let verdict = val::verdict(&domain, &problem, &text);
            assert!(
                matches!(verdict, val::Verdict::Valid(_)),
                "{verdict:?}\n{domain}\n{problem}\n{text}"
            );
            checked += 1;
        }
    }
    assert!(checked > 50);
}
