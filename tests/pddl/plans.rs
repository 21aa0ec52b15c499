//! Plans as planners print them, and what a faulty one is told.

use super::*;

#[test]
fn plans_are_read_as_planners_print_them() {
    let task = read(DOMAIN, PROBLEM).unwrap();
    let styles: [fn(usize, &str) -> String; 12] = [
        |number, step| format!("{number}:   ({}) [1]\n", step.to_uppercase()),
        |number, step| format!("{number}.001:({step})  [ 1.000 ] ; done\n"),
        |number, step| {
            format!(
                "{} {number}: {}\r\n",
                if number == 0 { "step" } else { "" },
                step.to_uppercase()
            )
        },
        |number, step| format!("{number} : {step} [1]\n"),
        |_, step| format!("{step}\n\n"),
        |_, step| format!("( {step} )"),
        |number, step| format!("{number}:{step}\n"),
        |number, step| format!("{number}. ({step}) [1])\n"),
        |_, step| format!("{step} (2)\n"),
        |_, step| format!("{})\n", step.replace(' ', ", ").replacen(", ", "(", 1)),
        |_, step| format!("({})", step.replace(' ', "\n")),
        |number, step| format!(" {number}.0000: ({step}) [D:1.00; C:1.00]\n"),
    ];
    for style in styles {
        let steps = PLAN
            .lines()
            .filter_map(|line| line.strip_circumfix('(', ')'));
        let text: String = steps
            .enumerate()
            .map(|(number, step)| style(number, step))
            .collect();
        assert_eq!(
            Plan::parse(&task, &Source::new("plan", &text))
                .unwrap()
                .to_ipc(&task, Cost(20.0)),
            PLAN,
            "{text}"
        );
    }
}

#[test]
fn a_word_processors_dash_in_a_plan_is_told_as_a_plain_one_is() {
    let task = read(DOMAIN, PROBLEM).unwrap();
    for dash in ['-', '\u{2010}', '\u{2013}', '\u{2212}'] {
        let error =
            Plan::parse(&task, &Source::new("plan", format!("0: {dash} {dash} a\n"))).unwrap_err();
        assert!(
            error
                .to_string()
                .starts_with("unknown action `-`\n --> plan:1:4"),
            "{error}"
        );
    }
}

#[test]
fn a_bad_plan_is_told_its_step_and_literal() {
    let task = read(DOMAIN, PROBLEM).unwrap();
    for (plan, fault) in [
        (
            "(walk hall study)",
            "step 1, (walk hall study): the precondition (lit study) is false",
        ),
        (
            "(flip study) (walk hall safe)",
            "step 2, (walk hall safe): the precondition (or (door hall safe) (door safe hall)) is false",
        ),
        (
            "(flip study) (walk hall cellar) (walk cellar safe)",
            "(or (not (locked safe)) (exists (?key) (held ?key))) is false",
        ),
        (
            "(gather gold)",
            "step 1, (gather gold): `gold` is not of type `room`",
        ),
        ("", "the goal (held gold) is false at the end of the plan"),
        (
            PLAN.rsplit_once("(flip").unwrap().0,
            "the goal (not (lit safe)) is false",
        ),
        (
            "(flip study)\n(wlak hall study)",
            "unknown action `wlak`\n --> plan:2:2",
        ),
        ("(walk hall)", "`walk` takes 2 arguments"),
        (
            "(flip study)\n(walk hall",
            "unclosed bracket\n --> plan:2:1",
        ),
    ] {
        let said = check(&task, plan).unwrap_err();
        assert!(said.contains(fault), "{said}");
    }
    let said = check(&edited("(= (effort study) 2)", "").unwrap(), PLAN).unwrap_err();
    assert_eq!(
        said,
        "step 2, (walk hall study): its cost (effort study) has no value"
    );
}

fn walk() -> Task {
    small(
        "(:predicates (here ?c) (link ?a ?b) (lit ?c))
         (:action step :parameters (?a ?b) :precondition (and (here ?a) (link ?a ?b))
           :effect (and (not (here ?a)) (here ?b)))
         (:action light :parameters (?c) :effect (lit ?c))
         (:action dim :parameters (?c) :effect (not (lit ?c)))",
        "(:objects c1 c2 c3) (:init (here c1) (link c1 c2) (link c2 c3)) (:goal (here c3))",
    )
}

#[test]
fn what_a_planner_prints_around_its_plan_is_skipped() {
    for screen in [
        "ff: found legal plan as follows\n\nstep    0: STEP C1 C2\n        1: STEP C2 C3\n\ntime spent:    0.00 seconds instantiating 2 easy, 0 hard action templates\n    0.00 seconds total time",
        "ff: found legal plan as follows\nstep 0: STEP C1 C2\n 1: STEP C2 C3\n 2: REACH-GOAL\n",
        "step    0: STEP C1 C2\n        1: STEP C2 C3\nplan cost: 2.000000\n",
        "[t=0.1s, 9 KB] Solution found!\nstep c1 c2 (1)\nstep c2 c3 (1)\n[t=0.1s, 9 KB] Plan length: 2 step(s).\n",
        "Grounding..\nh(I):3.0\n g(n)= 1.0 h(n)=2.0\nFound Plan:\n0.0: (step c1 c2)\n1.0: (step c2 c3)\n\nPlan-Length:2\n",
        "Searching ('.' = every 50 search steps:\n Time: (ACTION) [action Duration; action Cost]\n0: (step c1 c2) [D:1.00; C:1.00]\n1: (step c2 c3) [D:1.00; C:1.00]\nActions: 2",
        "PLAN FOUND: 2 steps\nSTEP 0: step(c1,c2)\nSTEP 1: step(c2,c3)\n2 actions in the plan.",
    ] {
        assert_eq!(check(&walk(), screen), Ok(Cost(2.0)), "{screen}");
    }
}

#[test]
fn what_may_be_a_step_is_never_skipped() {
    for (plan, fault) in [
        (
            "step c1 c2\nstep c2 c3\nstpe c3 c1",
            "unknown action `stpe`",
        ),
        ("jump c1\nstep c1 c2\nstep c2 c3", "unknown action `jump`"),
        ("step c1 c2\nstep c2 c3\nlight c4", "unknown object `c4`"),
        (
            "(step c1 c2)\nand then some\n(step c2 c3)",
            "between steps, but is no step\n --> plan:2:1",
        ),
        ("No solution was found", "there is no plan in this text"),
        (
            "(step c1 c2) (step c2 c3) (reach-goal)",
            "unknown action `reach-goal`",
        ),
        (
            "ff: found legal plan\n0: STEP C1 C2\n1: STEP C2 C3\n2: REACH-GOAL JUNK 1 2",
            "unknown action",
        ),
        (
            "1: (step c2 c3)\n0: (step c1 c2)\n(light c1)",
            "this step has no number\n --> plan:3:2",
        ),
    ] {
        let said = check(&walk(), plan).unwrap_err();
        assert!(said.contains(fault), "{said}");
    }
}

#[test]
fn numbered_steps_run_in_the_order_of_their_numbers() {
    let task = walk();
    assert_eq!(
        check(&task, "10: (step c2 c3)\n9: (step c1 c2)"),
        Ok(Cost(2.0))
    );
    assert!(check(&task, "1: (step c1 c2)\n0: (step c2 c3)").is_err());
}

#[test]
fn steps_with_one_number_must_not_interfere() {
    let task = walk();
    let with = |more: &str| check(&task, &format!("0: (step c1 c2)\n1: (step c2 c3)\n{more}"));
    assert_eq!(with("0: (light c1)\n0: (light c1) (dim c2)"), Ok(Cost(5.0)));
    assert_eq!(
        with("1: (light c1)\n1: (dim c1)").unwrap_err(),
        "step 4, (dim c1): step 3, (light c1), happens at the same time, and they interfere over (lit c1)"
    );
    assert!(
        with("0: (step c1 c2)")
            .unwrap_err()
            .contains("interfere over (here c1)")
    );
    assert!(
        check(&task, "0: (step c1 c2)\n0: (step c2 c3)")
            .unwrap_err()
            .contains("(here c2) is false")
    );
}
