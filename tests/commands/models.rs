//! Tours with side conditions, and tours that are large or degenerate.

use std::path::Path;

use pacplan::dice::Dice;
use pacplan::encoding::Encoding;
use pacplan::experiment::shortest_route;
use pacplan::files::Source;
use pacplan::game::{Rules, State, World};
use pacplan::maze::{self, Maze};
use pacplan::pddl::{Task, validate};
use pacplan::planner::Job;
use pacplan::solver::{self, Aim, Options, Outcome, Solution};

fn world_of(maze: Maze) -> World {
    World::new(vec![maze], Rules::default(), 1).unwrap()
}

fn task_of(domain: &str, problem: &str) -> Task {
    Job::parse(
        Source::new("domain", domain),
        Source::new("problem", problem),
    )
    .unwrap()
    .task
}

fn solve(task: &Task, aim: Aim) -> Solution {
    solver::solve(
        task,
        &Options {
            aim,
            work_limit: Some(1_000_000_000),
            ..Options::default()
        },
    )
}

/// The cost of a valid plan, and its bound.
#[track_caller]
fn cost_and_bound(task: &Task, solution: &Solution) -> (f64, f64) {
    let Outcome::Solved { plan, lower_bound } = &solution.outcome else {
        panic!("{:?}", solution.outcome);
    };
    (validate(task, plan).unwrap().0, lower_bound.0)
}

/// The atoms that join the cells of a square grid.
fn grid(side: usize) -> (String, String) {
    let cells: String = (0..side * side).map(|cell| format!("c{cell} ")).collect();
    let pairs = (0..side * side).flat_map(|cell| [(cell, cell + 1), (cell, cell + side)]);
    let pairs = pairs
        .filter(|&(one, other)| other < side * side && (other == one + side || other % side > 0));
    (
        cells,
        pairs
            .map(|(one, other)| format!("(link c{one} c{other}) (link c{other} c{one}) "))
            .collect(),
    )
}

/// On the board below. `solve --optimal` proved each, by the routing bound or else by general search.
const OPTIMA: [(&str, f64); 12] = [
    ("tuning/charm", 30.0),
    ("tuning/countdown", 39.0),
    ("tuning/facing", 37.0),
    ("tuning/ghosts-first", 29.0),
    ("tuning/homing", 32.0),
    ("tuning/timer", 28.0),
    ("tuning/turns", 57.0),
    ("held-out/contents", 66.0),
    ("held-out/derived", 33.0),
    ("held-out/patrol", 28.0),
    ("held-out/shooter", 32.0),
    ("tuning/stamina", 28.0),
];

#[test]
fn models_get_their_optima_from_the_tour_solver() {
    let layout = [
        "%%%%%%%%%",
        "%o . . o%",
        "% %%G%% %",
        "%.%%.%%.%",
        "%  . .G %",
        "% %%%%% %",
        "%. P  . %",
        "%%%%%%%%%",
    ];
    for (name, optimum) in OPTIMA {
        let task = model_task(name, &layout);
        let quick = solve(&task, Aim::Satisficing);
        assert_eq!(quick.statistics.method, "tour", "{name}");
        let (cost, bound) = cost_and_bound(&task, &quick);
        assert!(
            bound <= optimum && cost == optimum,
            "{name}: {bound} <= {optimum} <= {cost}"
        );
    }
}

#[test]
fn one_charm_for_two_crossings_is_proved_not_to_do() {
    let domain = "(define (domain walk) (:predicates (at ?c) (link ?a ?b) (seen ?c) (ghost ?c) (charm ?c) (brave))
        (:action step :parameters (?a ?b) :precondition (and (at ?a) (link ?a ?b) (not (ghost ?b)))
          :effect (and (not (at ?a)) (at ?b) (seen ?b)))
        (:action take :parameters (?a) :precondition (and (at ?a) (charm ?a)) :effect (and (not (charm ?a)) (brave)))
        (:action barge :parameters (?a ?b) :precondition (and (at ?a) (link ?a ?b) (ghost ?b) (brave))
          :effect (and (not (at ?a)) (at ?b) (not (brave)))))";
    let (cells, links) = grid(8);
    let seen: String = cells
        .split_whitespace()
        .map(|cell| format!("(seen {cell})"))
        .collect();
    let task = |end: &str| {
        let init = format!(
            "(at c0) (charm c1) (ghost gate) {links} (link c63 gate) (link gate c63) (link gate nook) (link nook gate)"
        );
        task_of(
            domain,
            &format!(
                "(define (problem p) (:domain walk) (:objects gate nook {cells}) (:init {init}) (:goal (and (seen nook) {seen} {end})))"
            ),
        )
    };
    let home = solve(&task("(at c0)"), Aim::Satisficing);
    assert_eq!(
        (home.outcome, home.statistics.method),
        (Outcome::Unsolvable, "tour")
    );
    let one_way = task("");
    cost_and_bound(&one_way, &solve(&one_way, Aim::Satisficing));
}

#[test]
fn a_finish_that_waits_for_a_far_cell_gets_a_plan_under_every_aim() {
    let domain = "(define (domain finish) (:predicates (at ?a) (link ?a ?b) (seen ?a) (home ?a) (far ?a) (done))
        (:action move :parameters (?a ?b) :precondition (and (at ?a) (link ?a ?b)) :effect (and (not (at ?a)) (at ?b) (seen ?b)))
        (:action finish :parameters (?a ?b) :precondition (and (at ?a) (home ?a) (far ?b) (seen ?b)) :effect (done)))";
    let (cells, links) = grid(12);
    let seen: String = (1..140)
        .step_by(5)
        .map(|cell| format!("(seen c{cell})"))
        .collect();
    let problem = format!(
        "(define (problem p) (:domain finish) (:objects {cells}) (:init (at c0) (home c0) (far c143) {links}) (:goal (and (done) {seen})))"
    );
    let task = task_of(domain, &problem);
    let (usual, _) = cost_and_bound(&task, &solve(&task, Aim::Satisficing));
    let limited = Options {
        aim: Aim::Anytime,
        work_limit: Some(30_000_000),
        ..Options::default()
    };
    assert!(cost_and_bound(&task, &solver::solve(&task, &limited)).0 <= usual);
}

#[test]
fn work_grows_in_step_with_many_goals_at_one_place_or_around_one_hub() {
    let domain = "(define (domain many) (:constants hub) (:predicates (at ?c) (link ?a ?b) (task ?x) (done ?x))
        (:action do :parameters (?x) :precondition (task ?x) :effect (done ?x))
        (:action move :parameters (?a ?b) :precondition (and (at ?a) (link ?a ?b)) :effect (and (not (at ?a)) (at ?b) (done ?b))))";
    for (atoms, steps_each) in [("(task X)", 1.0), ("(link hub X) (link X hub)", 2.0)] {
        let [small, large] = [1000, 10_000].map(|count| {
            let each = |text: &str| (0..count).map(|index| text.replace('X', &format!("x{index}"))).collect::<String>();
            let problem = format!("(define (problem p) (:domain many) (:objects {}) (:init (at hub) {}) (:goal (and {})))", each("X "), each(atoms), each("(done X)"));
            let task = task_of(domain, &problem);
            let solution = solve(&task, Aim::Satisficing);
            assert_eq!(cost_and_bound(&task, &solution).0, steps_each * f64::from(count - 1) + 1.0);
            solution.statistics.work
        });
        assert!(large < 12 * small, "{atoms}: {small} and {large}");
    }
}

#[test]
fn a_maze_ten_times_the_usual_size_is_toured_close_to_its_bound() {
    let world = world_of(maze::generate(90, 97, 7).unwrap());
    let export = Encoding::open("corridors")
        .unwrap()
        .export(world.board(&State::new(&world)))
        .unwrap();
    let (cost, bound) =
        cost_and_bound(&export.job.task, &solve(&export.job.task, Aim::Satisficing));
    assert!(bound <= cost && cost <= 1.015 * bound, "{cost} and {bound}");
}

#[test]
fn a_large_maze_with_scattered_pills_is_toured_and_bounded_closely() {
    let full = world_of(maze::generate(60, 61, 7).unwrap());
    let drawing = full.board(&State::new(&full).without_ghosts()).draw();
    let mut dice = Dice::new(7);
    let thinned = |tile| {
        if tile == '.' && dice.below(12) > 0 {
            ' '
        } else {
            tile
        }
    };
    let layout: String = drawing.join("\n").chars().map(thinned).collect();
    let world = world_of(Maze::parse(&Source::new("test", layout)).unwrap());
    let state = State::new(&world);
    let bound = shortest_route(world.board(&state)).unwrap().lower_bound as f64;
    let export = Encoding::open("corridors")
        .unwrap()
        .export(world.board(&state));
    let task = export.unwrap().job.task;
    let (cost, _) = cost_and_bound(&task, &solve(&task, Aim::Satisficing));
    assert!(bound <= cost && cost <= 1.03 * bound, "{cost} and {bound}");
}

/// A model of tests/data/models.
fn model(name: &str) -> Encoding {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data/models")
        .join(name);
    Encoding::open(folder.to_str().unwrap()).unwrap()
}

/// The task of such a model on a board.
fn model_task(name: &str, layout: &[&str]) -> Task {
    let world = world_of(Maze::parse(&Source::new("test", layout.join("\n"))).unwrap());
    model(name)
        .export(world.board(&State::new(&world)))
        .unwrap()
        .job
        .task
}

#[test]
fn models_that_are_no_tours_are_searched_along_one() {
    let layout = [
        "%%%%%%%%%%%%%",
        "%o....%....o%",
        "%.%%%.%.%%%.%",
        "%...........%",
        "%.%%%G%G%%%.%",
        "%.%%%.%.%%%.%",
        "%.....P..G..%",
        "%%%%%%%%%%%%%",
    ];
    let world = world_of(Maze::parse(&Source::new("test", layout.join("\n"))).unwrap());
    let state = State::new(&world);
    let board = world.board(&state);
    let shortest = shortest_route(board).unwrap().optimum().unwrap();
    for name in [
        "tuning/forward",
        "tuning/puppets",
        "held-out/compass",
        "held-out/wanderers",
    ] {
        let export = model(name).export(board).unwrap();
        let solution = solve(&export.job.task, Aim::Satisficing);
        assert_eq!(solution.statistics.method, "search along a tour", "{name}");
        cost_and_bound(&export.job.task, &solution);
        let Outcome::Solved { plan, .. } = &solution.outcome else {
            unreachable!("it has a cost");
        };
        let moves = export.route(plan).unwrap().tiles.len();
        // A limit on a held-out model would tune the search on it.
        assert!(
            name.starts_with("held-out") || moves as f64 <= 1.1 * shortest as f64,
            "{name}: {moves} against {shortest}"
        );
    }
}

/// Some rows above a room that has too many pills for a search through all states.
fn above_a_room(rows: &[&'static str]) -> Vec<&'static str> {
    let wall = "%%%%%%%%%%%%%%%%";
    [&[wall], rows, &["%..............%"; 6], &[wall]].concat()
}

#[test]
fn a_pill_behind_a_fatal_ghost_is_proved_out_of_reach_along_a_tour() {
    let task = |row| model_task("tuning/forward", &above_a_room(&[row, "%%%%...........%"]));
    let barred = solve(&task("%.oG.P.........%"), Aim::Satisficing);
    assert_eq!(
        (barred.outcome, barred.statistics.method),
        (Outcome::Unsolvable, "search along a tour")
    );
    let open = task("%..G.P........o%");
    cost_and_bound(&open, &solve(&open, Aim::Satisficing));
}

#[test]
fn stamina_with_no_rest_lasts_for_just_so_many_pills() {
    // The model has stamina for 70 moves, and a path winds through each room without a step to spare.
    let task = |last_row| {
        let wall = "%%%%%%%%%%%%";
        let rows = [
            &[wall, "%P.........%"][..],
            &["%..........%"; 6],
            &[last_row, wall],
        ];
        model_task("tuning/stamina", &rows.concat())
    };
    let enough = task("%%%%%%%%%%.%");
    assert_eq!(
        cost_and_bound(&enough, &solve(&enough, Aim::Satisficing)).0,
        70.0
    );
    let short = solve(&task("%%%%%%%%%..%"), Aim::Satisficing);
    assert_eq!(
        (short.outcome, short.statistics.method),
        (Outcome::Unsolvable, "tour")
    );
}

#[test]
fn a_full_maze_gets_short_detours_for_rests() {
    let world = World::paper();
    let state = State::new(&world);
    let export = model("tuning/stamina").export(world.board(&state)).unwrap();
    let solution = solve(&export.job.task, Aim::Satisficing);
    let (cost, _) = cost_and_bound(&export.job.task, &solution);
    assert_eq!(solution.statistics.method, "tour");
    // The shortest route with no rests has 248 moves.
    assert!(cost <= 1.1 * 248.0, "{cost}");
}

#[test]
fn a_tiny_task_is_solved_exactly() {
    // The routing bound knows nothing of the detour to the capsule.
    let layout = ["%%%%%%%%%", "%o P G .%", "%%%%%%%%%"];
    let task = model_task("tuning/charm", &layout);
    let solution = solve(&task, Aim::Satisficing);
    assert_eq!(solution.statistics.method, "tour");
    assert_eq!(cost_and_bound(&task, &solution), (8.0, 8.0));
}

#[test]
fn pills_from_which_there_is_no_way_home_are_proved_a_trap() {
    // A shield pays for the way into the nook, and there is none inside for the way out.
    let [wall, row] = ["%".repeat(16), format!("%{}%", ".".repeat(14))];
    let mut layout = vec![&*wall, "%..GoPo........%", "%%%%...........%"];
    layout.extend([&*row; 6]);
    layout.push(&wall);
    let solution = solve(&model_task("tuning/homing", &layout), Aim::Satisficing);
    assert_eq!(
        (solution.outcome, solution.statistics.method),
        (Outcome::Unsolvable, "tour")
    );
}

#[test]
fn a_tie_seed_chooses_among_optimal_tours() {
    let world = World::paper();
    let task = Encoding::open("corridors")
        .unwrap()
        .export(world.board(&State::new(&world)))
        .unwrap()
        .job
        .task;
    let [one, again, other] = [1, 1, 2].map(|seed| {
        let solution = solver::solve(
            &task,
            &Options {
                tie_seed: Some(seed),
                ..Options::default()
            },
        );
        assert_eq!(cost_and_bound(&task, &solution), (248.0, 248.0));
        solution.outcome
    });
    assert!(one == again && one != other);
}
