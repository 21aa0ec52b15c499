//! PDDL as people write it: what must be read, what it must mean, and what must be refused with its place.

mod against_val;
mod derived;
mod growth;
mod numeric;
mod plans;
mod scheduling;
mod temporal;
#[path = "../val/mod.rs"]
mod val;

use std::sync::Arc;

use pacplan::diagnostic::{Diagnostic, Kind};
use pacplan::files::Source;
use pacplan::pddl::{Cost, Domain, Feature, Plan, Simulation, Task, validate};
use pacplan::solver::{Aim, Options, Outcome, solve};

const DOMAIN: &str = include_str!("../data/pddl/vault-domain.pddl");
const PROBLEM: &str = include_str!("../data/pddl/vault-problem.pddl");
const PLAN: &str = include_str!("../data/pddl/vault.plan");

fn read(domain: &str, problem: &str) -> Result<Task, Diagnostic> {
    let domain = Arc::new(Domain::parse(&Source::new("domain.pddl", domain))?);
    Task::parse(&domain, &Source::new("problem.pddl", problem))
}

/// A task from its sections alone.
fn small(domain: &str, problem: &str) -> Task {
    read(
        &format!("(define (domain d) {domain})"),
        &format!("(define (problem p) {problem})"),
    )
    .unwrap()
}

/// The vault, with a piece of its domain or problem replaced.
fn edited(from: &str, to: &str) -> Result<Task, Diagnostic> {
    assert!(
        DOMAIN.contains(from) || PROBLEM.contains(from),
        "no {from:?} to replace"
    );
    read(
        &DOMAIN.replacen(from, to, 1),
        &PROBLEM.replacen(from, to, 1),
    )
}

/// The least cost, from a plan that the validator accepts.
fn best(task: &Task) -> Option<f64> {
    match solve(
        task,
        &Options {
            aim: Aim::Optimal,
            ..Options::default()
        },
    )
    .outcome
    {
        Outcome::Solved { plan, .. } => Some(validate(task, &plan).unwrap().0),
        Outcome::Unsolvable => None,
        other => panic!("{other:?}"),
    }
}

fn check(task: &Task, plan: &str) -> Result<Cost, String> {
    let plan = Plan::parse(task, &Source::new("plan", plan)).map_err(|error| error.to_string())?;
    validate(task, &plan).map_err(|fault| fault.to_string())
}

#[test]
fn spelling_and_spacing_change_nothing() {
    let spellings: [fn(&str) -> String; 12] = [
        str::to_string,
        str::to_uppercase,
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| format!("\u{feff}; Zoë's café\n;\n{text};"),
        |text| text.replace(' ', "\u{a0}"),
        |text| {
            text.replace(") (", ")(")
                .replace(":parameters (", ":parameters(")
                .replace(" ?", "?")
        },
        |text| text.replace('(', "( ").replace(')', " )"),
        |text| text.replace(" - ", " -"),
        |text| text.replace(" - ", " – "),
        |text| text.replace('(', "(; a (comment\n"),
        |text| text.replacen("cellar", "CAFÉ", 1).replace("cellar", "café"),
    ];
    for (number, spell) in spellings.iter().enumerate() {
        let task = read(&spell(DOMAIN), &spell(PROBLEM)).unwrap();
        assert_eq!(
            (best(&task), check(&task, &spell(PLAN))),
            (Some(20.0), Ok(Cost(20.0))),
            "spelling {number}"
        );
        assert_eq!(task.warnings(), [], "spelling {number}");
    }
}

#[test]
fn harmless_liberties_are_accepted() {
    for (from, to) in [
        ("(:requirements :adl :derived-predicates :action-costs)", ""),
        (
            "(:requirements :adl :derived-predicates :action-costs)",
            "(:requirements :strips :made-up)",
        ),
        (
            "(:constants hall - room)",
            "(:constants hall - room) (:constants) (:types) (:functions)",
        ),
        ("(:objects study", "(:objects hall study study"),
        (
            "(locked safe)",
            "(locked safe) (locked safe) (not (locked hall)) (and (locked safe))",
        ),
        (
            ":precondition (at ?room)",
            ":precondition (and (and) () (and (and (at ?room))))",
        ),
        ("(= (total-cost) 0)", ""),
        (
            "(total-cost) - number (effort ?room - room) - number",
            "(effort ?room - room)",
        ),
        ("    (lit ?room - room)\n", ""),
        (
            "(increase (total-cost) 2)",
            "(increase (total-cost) (+ 0.5 0.5)) (increase total-cost 1.0)",
        ),
        ("(define (domain", "(in-package \"PDDL\") (define (domain"),
    ] {
        assert_eq!(best(&edited(from, to).unwrap()), Some(20.0), "{to}");
    }
}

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
fn likely_slips_get_a_located_warning() {
    let moved = read(
        &DOMAIN.replace("(:constants hall - room)", ""),
        &PROBLEM.replace("(:objects", "(:objects hall"),
    )
    .unwrap();
    assert_eq!(best(&moved), Some(20.0));
    let no_metric = edited("(:metric minimize (total-cost))", "").unwrap();
    assert_eq!(best(&no_metric), Some(10.0));
    for (task, words) in [
        (
            moved,
            "the domain uses `hall`, which only the problem declares\n --> domain.pddl:20:18",
        ),
        (
            edited("(locked safe)", "(locked safe) (= (fuel-used) 0)").unwrap(),
            "no function `fuel-used`\n --> problem.pddl:8:23",
        ),
        (no_metric, "every step costs 1\n --> problem.pddl:1:18"),
        (
            edited("(:domain vault)", "(:domain bank)").unwrap(),
            "another domain than `vault`\n --> problem.pddl:2:12",
        ),
        (
            edited("(lies gold safe)", "(lies safe gold)").unwrap(),
            "`safe` is not of type `item`\n --> problem.pddl:9:24",
        ),
    ] {
        assert!(
            matches!(task.warnings(), [only] if only.to_string().contains(words)),
            "{:?}",
            task.warnings()
        );
    }
}

#[test]
fn an_error_gives_the_cause_the_place_and_a_way_out() {
    let cases = [
        (
            "(lit ?to)",
            "(lite ?to)",
            "unknown predicate `lite`",
            "domain.pddl:26:36",
            "did you mean `lit`?",
        ),
        (
            "(lit ?to)",
            "(lit ?too)",
            "unknown variable `?too`",
            "domain.pddl:26:40",
            "did you mean `?to`?",
        ),
        (
            "(lit ?to)",
            "(lit to)",
            "unknown object `to`",
            "domain.pddl:26:40",
            "write `?to`",
        ),
        (
            "(lit ?to)",
            "(lit ?to ?from)",
            "`lit` takes 1 argument",
            "domain.pddl:26:36",
            "given 2",
        ),
        (
            "?key - key",
            "?key - kye",
            "unknown type `kye`",
            "domain.pddl:28:60",
            "did you mean `key`?",
        ),
        (
            "(effort ?to)",
            "(efort ?to)",
            "unknown function `efort`",
            "domain.pddl:29:68",
            "did you mean `effort`?",
        ),
        (
            ":precondition (at ?room)",
            ":preconditions (at ?room)",
            "unknown part",
            "domain.pddl:40:5",
            "`:precondition`",
        ),
        (
            "(and (switch ?room) (at hall))",
            "((switch ?room) (at hall))",
            "a list inside",
            "domain.pddl:33:20",
            "`and`",
        ),
        (
            "(at hall))\n    :effect",
            "(at hall)\n    :effect",
            "unclosed bracket",
            "domain.pddl:33:19",
            "`:effect`",
        ),
        (
            "(increase (total-cost) 1)))",
            "(increase (total-cost) 1))",
            "unclosed bracket",
            "domain.pddl:31:3",
            "`:action`",
        ),
        (
            "(increase (total-cost) 1)))",
            "(increase (total-cost) 1))))",
            "one `)` too many",
            "domain.pddl:36:45",
            "closes",
        ),
        (
            "(:action gather",
            "(:action flip",
            "`flip` is defined twice",
            "domain.pddl:38:12",
            "",
        ),
        (
            "(lit ?other)",
            "(not (lit ?other))",
            "its own negation",
            "domain.pddl:19:13",
            "",
        ),
        (
            "(at ?to) (inc",
            "(lit ?to) (inc",
            "cannot change a derived predicate",
            "domain.pddl:29:36",
            "",
        ),
        (
            "(locked safe)",
            "(locked save)",
            "unknown object `save`",
            "problem.pddl:8:13",
            "did you mean `safe`?",
        ),
        (
            "(locked safe)",
            "(not (locked safe)) (locked safe)",
            "both true and false",
            "problem.pddl:8:10",
            "",
        ),
        (
            "(effort safe) 4",
            "(effort safe) 4,5",
            "no commas",
            "problem.pddl:11:86",
            "`2.5`",
        ),
        (
            "(effort safe) 4",
            "(effort hall) 4",
            "has two values",
            "problem.pddl:11:85",
            "it was 1",
        ),
        (
            "(:goal",
            "(:gaol",
            "unknown section `:gaol`",
            "problem.pddl:12:4",
            "did you mean `:goal`?",
        ),
        (
            "(not (lit safe))",
            "(preference dark (lit safe))",
            "preferences are not",
            "problem.pddl:12:63",
            "",
        ),
    ];
    let wrong: Vec<String> = (cases.iter())
        .map(|(from, to, cause, place, hint)| {
            (
                edited(from, to).unwrap_err().to_string(),
                [cause, place, hint],
            )
        })
        .filter(|(error, parts)| !parts.iter().all(|&part| error.contains(part)))
        .map(|(error, parts)| format!("{parts:?} is not in:\n{error}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(
        read(PROBLEM, DOMAIN)
            .unwrap_err()
            .to_string()
            .contains("the domain file comes first")
    );
    assert!(
        read(DOMAIN, "; nothing")
            .unwrap_err()
            .to_string()
            .contains("problem.pddl is empty")
    );
}

#[test]
fn an_error_has_its_kind() {
    for (from, to, kind) in [
        ("(lit ?to)", "(lit ?to", Kind::Syntax),
        ("(lit ?to)", "(lit ?to))", Kind::Syntax),
        ("(lit ?to)", "lit", Kind::Syntax),
        ("(lit ?to)", "(lite ?to)", Kind::UnknownName),
        ("(lit ?to)", "(lit to)", Kind::UnknownName),
        ("?key - key", "?key - kye", Kind::UnknownName),
        ("(lit ?to)", "(lit ?to ?to)", Kind::Invalid),
        ("(:action gather", "(:process gather", Kind::Unsupported),
        ("(total-cost) 2)", "(total-cost) 2e12)", Kind::Limit),
    ] {
        assert_eq!(edited(from, to).unwrap_err().kind(), kind, "{to}");
    }
}

#[test]
fn one_file_may_hold_the_domain_and_the_problem() {
    for both in [format!("{DOMAIN}{PROBLEM}"), format!("{PROBLEM}{DOMAIN}")] {
        assert_eq!(best(&read(&both, &both).unwrap()), Some(20.0));
    }
    let twice = read(DOMAIN, &PROBLEM.repeat(2)).unwrap_err();
    assert_eq!(twice.message(), "a second problem in one file");
}

#[test]
fn a_comma_is_blamed_where_it_stands() {
    for (from, to) in [
        ("(:objects study ", "(:objects study, "),
        ("(:objects study ", "(:objects study,"),
        ("(locked safe)", "(locked safe),"),
        ("?key - key", "?key , - key"),
    ] {
        let error = edited(from, to).unwrap_err();
        let text = if error.file() == Some("domain.pddl") {
            DOMAIN
        } else {
            PROBLEM
        };
        let comma = text.find(from).unwrap() + to.find(',').unwrap();
        assert_eq!(error.span().unwrap().bytes, comma..comma + 1, "{error}");
    }
}

#[test]
fn what_is_beyond_us_is_refused_by_name_at_its_line() {
    for (from, to, name) in [
        ("(:action gather", "(:process gather", "processes"),
        ("(:action gather", "(:event gather", "events"),
        (":precondition (at ?room)", ":observe (at ?room)", "sensing"),
        (
            "(held ?item) (not",
            "(oneof (held ?item)) (not",
            "uncertain",
        ),
        (
            "(held ?item) (not",
            "(probabilistic 0.5 (held ?item)) (not",
            "uncertain",
        ),
        ("(locked safe)", "(unknown (locked safe))", "uncertain"),
        (
            "minimize (total-cost)",
            "minimize (is-violated dark)",
            "preferences",
        ),
        (
            "(:goal",
            "(:constraints (always (at hall))) (:goal",
            "constraints",
        ),
    ] {
        let error = edited(from, to).unwrap_err();
        assert_eq!(error.kind(), Kind::Unsupported, "{error}");
        assert!(
            error.message().contains(name) && error.span().is_some(),
            "{error}"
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
