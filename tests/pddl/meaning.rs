//! What each classical construct means.

use super::*;

#[test]
fn each_construct_has_its_meaning() {
    let (flag, pair) = (
        "(:predicates (p) (q) (r))",
        "(:types t u) (:predicates (p ?x) (in ?x ?y) (done))",
    );
    let cases = [
        (
            "sections in any order",
            "",
            "(:action a :effect (p ?x) :parameters (?x - t)) (:predicates (p ?x)) (:types t)",
            "(:goal (p o)) (:init) (:objects o - t)",
            Some(1),
        ),
        (
            "no precondition",
            flag,
            "(:action a :precondition () :effect (p)) (:action b :effect (q))",
            "(:goal (and (p) (q)))",
            Some(2),
        ),
        ("an empty goal", flag, "", "(:goal (and))", Some(0)),
        (
            "separate name spaces",
            "",
            "(:types a) (:constants a - a) (:predicates (a ?a - a)) (:action a :effect (a a))",
            "(:goal (a a))",
            Some(1),
        ),
        (
            "the inner variable wins",
            pair,
            "(:action a :parameters (?x - t) :effect (forall (?x - u) (p ?x)))",
            "(:objects o - t m n - u) (:goal (and (p m) (p n) (not (p o))))",
            Some(1),
        ),
        (
            "one variable twice",
            pair,
            "(:action a :parameters (?x) :precondition (in ?x ?x) :effect (done))",
            "(:objects m n) (:init (in m n) (in n m)) (:goal (done))",
            None,
        ),
        (
            "two parameters, one object",
            pair,
            "(:action a :parameters (?x ?y) :effect (in ?x ?y))",
            "(:objects m) (:goal (in m m))",
            Some(1),
        ),
        (
            "the add wins",
            flag,
            "(:action a :effect (and (p) (p) (not (p))))",
            "(:goal (p))",
            Some(1),
        ),
        (
            "a conditional add wins",
            flag,
            "(:action a :effect (and (when (q) (p)) (not (p)) (r))) (:action b :effect (not (q)))",
            "(:init (p) (q)) (:goal (and (r) (not (p))))",
            Some(2),
        ),
        (
            "when inside when",
            flag,
            "(:action a :effect (and (when (p) (and (q) (when (q) (r)))) (p)))",
            "(:goal (r))",
            Some(3),
        ),
        (
            "a hierarchy with either",
            "",
            "(:types a - b b c d - object) (:predicates (p ?x)) (:action a :parameters (?x - (either b c)) :effect (p ?x))",
            "(:objects m - a n - c) (:goal (and (p m) (p n)))",
            Some(2),
        ),
        (
            "a type keeps others out",
            pair,
            "(:action a :parameters (?x - t) :effect (p ?x))",
            "(:objects m - u) (:goal (p m))",
            None,
        ),
        (
            "a true static goal",
            flag,
            "(:action a :effect (p))",
            "(:init (q)) (:goal (and (p) (q) (not (r))))",
            Some(1),
        ),
        (
            "a false static goal",
            flag,
            "(:action a :effect (p))",
            "(:goal (and (p) (q)))",
            None,
        ),
        (
            "a cost with no value",
            pair,
            "(:functions (c ?x)) (:action a :parameters (?x) :effect (and (done) (increase (total-cost) (c ?x))))",
            "(:objects m n) (:init (= (c n) 5)) (:goal (done)) (:metric minimize (total-cost))",
            Some(5),
        ),
        (
            "a disjunctive goal adds no step",
            flag,
            "(:action a :effect (p)) (:action b :effect (q))",
            "(:goal (or (p) (q)))",
            Some(1),
        ),
        (
            "a quantifier over no objects",
            pair,
            "",
            "(:goal (and (forall (?x - t) (done)) (not (exists (?x - t) (and)))))",
            Some(0),
        ),
        (
            "a large disjunction",
            pair,
            "(:action a :parameters (?x - t) :effect (p ?x)) (:action b :precondition (forall (?x - t) (exists (?y - t) (and (p ?y) (not (= ?x ?y))))) :effect (done))",
            "(:objects a b c d e - t) (:goal (done))",
            Some(3),
        ),
    ];
    for (name, header, domain, problem, cost) in cases {
        assert_eq!(
            best(&small(&format!("{header} {domain}"), problem)),
            cost.map(f64::from),
            "{name}"
        );
    }
}

#[test]
fn a_simulation_reports_only_real_changes() {
    let task = small(
        "(:predicates (at ?x)) (:derived (away) (not (at home))) (:constants home)
         (:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b)))",
        "(:objects park) (:init (at home)) (:goal (away))",
    );
    let plan = Plan::parse(
        &task,
        &Source::new("plan", "(go home home) (go home park) (go home park)"),
    )
    .unwrap();
    let [at, away] = ["at", "away"].map(|name| task.domain().predicate(name).unwrap());
    let [home, park] = ["home", "park"].map(|name| [task.object(name).unwrap()]);
    let mut simulation = Simulation::new(&task);
    simulation.apply(&plan.steps[0]).unwrap();
    assert_eq!(
        (simulation.added().count(), simulation.deleted().count()),
        (0, 0)
    );
    simulation.apply(&plan.steps[1]).unwrap();
    assert_eq!(
        simulation.added().collect::<Vec<_>>(),
        [(at, &park[..]), (away, &[])]
    );
    assert_eq!(simulation.deleted().collect::<Vec<_>>(), [(at, &home[..])]);
    assert!(simulation.apply(&plan.steps[2]).is_err());
    assert_eq!(
        (simulation.atoms(at).collect::<Vec<_>>(), simulation.cost()),
        (vec![&park[..]], Cost(2.0))
    );
}

#[test]
fn features_are_those_in_use() {
    use Feature::*;
    let all = [
        NegativeConditions,
        Equality,
        DisjunctiveConditions,
        Quantifiers,
        ConditionalEffects,
        DerivedPredicates,
        ActionCosts,
    ];
    assert_eq!(read(DOMAIN, PROBLEM).unwrap().features(), all);
    assert!(
        edited("(effort safe) 4", "(effort safe) 4.5")
            .unwrap()
            .features()
            .contains(&FractionalCosts)
    );
    let strips =
        "(:requirements :adl) (:predicates (p)) (:action a :precondition (p) :effect (not (p)))";
    assert_eq!(small(strips, "(:goal (p))").features(), []);
    assert_eq!(small(strips, "(:goal (and))").features(), [EmptyGoal]);
}
