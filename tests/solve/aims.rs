//! What each aim promises, under a limit too.

use super::*;

fn with_aim(aim: Aim) -> Options {
    Options {
        aim,
        ..Options::default()
    }
}

/// The cost of the plan and its lower bound.
fn cost_and_bound(texts: [String; 2], options: &Options) -> (f64, f64) {
    let task = job(texts).task;
    match solve(&task, options).outcome {
        Outcome::Solved { plan, lower_bound } => (validate(&task, &plan).unwrap().0, lower_bound.0),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_stop_flag_ends_the_run() {
    let options = Options {
        stop: Some(Arc::new(AtomicBool::new(true))),
        ..Options::default()
    };
    assert_eq!(
        solve(&job(pigeons(21, 20)).task, &options).outcome,
        Outcome::TimedOut
    );
}

#[test]
fn a_work_limit_gives_the_same_result_every_time_and_keeps_the_best_plan() {
    let task = job(pigeons(12, 14)).task;
    let mut solved = 0;
    for limit in (10..22).map(|power| 1 << power) {
        let options = Options {
            aim: Aim::Anytime,
            work_limit: Some(limit),
            ..Options::default()
        };
        let [first, second] = [(); 2].map(|()| solve(&task, &options));
        assert_eq!(
            (&first.outcome, first.statistics.work),
            (&second.outcome, second.statistics.work)
        );
        assert!(first.statistics.work < limit + 20_000);
        match first.outcome {
            Outcome::Solved { plan, .. } => {
                solved += usize::from(validate(&task, &plan).unwrap().0 == 12.0)
            }
            other => assert_eq!((other, solved), (Outcome::GaveUp, 0)),
        }
    }
    assert!((1..12).contains(&solved), "{solved}");
}

#[test]
fn each_better_plan_is_reported_and_the_limit_is_named() {
    // The dear way is the shortest, and the pigeons put a proof out of reach.
    let [domain, problem] = pigeons(21, 20);
    let domain = domain.replace(
        "(:action",
        "(:functions (total-cost))
        (:action buy :effect (and (forall (?p - pigeon) (housed ?p)) (increase (total-cost) 100)))
        (:action evict :parameters (?p - pigeon) :effect (not (housed ?p)))
        (:action rent :parameters (?p - pigeon) :effect (and (housed ?p) (increase (total-cost) 2)))
        (:action",
    );
    let problem = problem.replace("(:goal", "(:metric minimize (total-cost)) (:goal");
    let task = job([domain, problem]).task;
    let costs: RefCell<Vec<Cost>> = RefCell::default();
    let on_plan = |plan: &Plan| costs.borrow_mut().push(validate(&task, plan).unwrap());
    let options = Options {
        work_limit: Some(10_000_000),
        ..with_aim(Aim::Anytime)
    };
    let solution = solve_reporting(&task, &options, Some(&on_plan));
    let Outcome::Solved { plan, .. } = solution.outcome else {
        panic!("{:?}", solution.outcome)
    };
    let costs = costs.into_inner();
    assert!(
        costs.len() > 1 && costs.is_sorted_by(|one, next| one > next),
        "{costs:?}"
    );
    assert_eq!(costs.last(), validate(&task, &plan).ok().as_ref());
    assert_eq!(solution.statistics.limit, Some(Limit::Work));
}

#[test]
fn a_proof_holds_for_costs_of_any_size() {
    for (cheap, dear) in [
        ("0.1", "0.4"),
        ("0.0000000001", "0.0000000002"),
        ("0.33333333331", "0.33333333332"),
    ] {
        let action = |name, cost| {
            format!("(:action {name} :effect (and (g) (increase (total-cost) {cost})))")
        };
        let actions = [
            action("dear", dear),
            action("cheap", cheap),
            action("penalty", "1000000000000"),
        ];
        let domain = format!(
            "(define (domain d) (:predicates (g)) (:functions (total-cost)) {})",
            actions.concat()
        );
        let problem = "(define (problem p) (:goal (g)) (:metric minimize (total-cost)))";
        let least: f64 = cheap.parse().unwrap();
        for aim in [Aim::Satisficing, Aim::Anytime, Aim::Optimal] {
            let (cost, bound) = cost_and_bound([domain.clone(), problem.into()], &with_aim(aim));
            assert!(bound <= least, "{aim:?}: {bound} <= {least}");
            assert!(
                aim == Aim::Satisficing || (cost, bound) == (least, least),
                "{aim:?}: {cost}, {bound}"
            );
        }
    }
}

#[test]
fn anytime_is_never_worse_than_the_default() {
    let tasks = [pigeons(12, 14), [DOMAIN.into(), PROBLEM.into()]];
    for task in tasks.map(|texts| job(texts).task) {
        for work in (12..22).map(|power| 1 << power) {
            let [default, anytime] = [Aim::Satisficing, Aim::Anytime].map(|aim| {
                match solve(
                    &task,
                    &Options {
                        work_limit: Some(work),
                        ..with_aim(aim)
                    },
                )
                .outcome
                {
                    Outcome::Solved { plan, .. } => validate(&task, &plan).unwrap().0,
                    _ => f64::INFINITY,
                }
            });
            assert!(
                anytime <= default,
                "{anytime} against {default} with {work} units of work"
            );
        }
    }
}

/// With two hands, two loads take 6 steps if they go together and 8 if they go one by one, as landmarks would have it.
#[test]
fn a_second_search_beats_a_first_plan_that_hurries_to_each_goal() {
    const LOADS: usize = 20;
    let domain = "(define (domain porter) (:types load hand place)
        (:predicates (stands ?p) (lies ?l ?p) (holds ?h ?l) (empty ?h))
        (:action walk :parameters (?from ?to - place) :precondition (stands ?from)
          :effect (and (not (stands ?from)) (stands ?to)))
        (:action lift :parameters (?l - load ?p - place ?h - hand) :precondition (and (stands ?p) (lies ?l ?p) (empty ?h))
          :effect (and (holds ?h ?l) (not (lies ?l ?p)) (not (empty ?h))))
        (:action lay :parameters (?l - load ?p - place ?h - hand) :precondition (and (stands ?p) (holds ?h ?l))
          :effect (and (not (holds ?h ?l)) (lies ?l ?p) (empty ?h))))";
    let loads = names(LOADS);
    let lying: String = loads
        .iter()
        .map(|load| format!("(lies {load} yard)"))
        .collect();
    let problem = format!(
        "(define (problem p) (:objects {} - load left right - hand yard shed - place)
           (:init (stands yard) (empty left) (empty right) {lying}) (:goal (forall (?l - load) (lies ?l shed))))",
        loads.join(" ")
    );
    let (cost, _) = cost_and_bound([domain.into(), problem], &Options::default());
    let optimum = (3 * LOADS - 1) as f64;
    assert!(cost <= 1.15 * optimum, "{cost}");
}
