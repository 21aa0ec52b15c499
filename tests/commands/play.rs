//! `play`, `export` and `routes`.

use crate::SMALL_MAZE;
use crate::common::Scratch;

#[test]
fn play_with_no_flags_plans_its_routes_and_hints_at_watch() {
    let scratch = Scratch::new();
    let run = scratch.run("play");
    assert!(
        run.code == 0 && run.stdout.contains("Planner embedded") && run.stderr.contains("--watch")
    );
    let game = scratch.json("play --json");
    assert!(
        run.stdout.contains(&format!("Score {}:", game["score"])),
        "the same seed gives the same game"
    );
    for key in [
        "levels_cleared",
        "lives_lost",
        "ticks",
        "planner_calls",
        "plan_ms_median",
        "plan_ms_p99",
    ] {
        assert!(game[key].is_number(), "{key}");
    }
    assert_eq!(game["planner_failures"], 0);
}

#[test]
fn each_shipped_domain_plays_a_real_game() {
    for domain in pacplan::encoding::Encoding::shipped() {
        let game = Scratch::new().json(&format!("play --domain {domain} --levels 1 --json"));
        assert_eq!(game["planner_failures"], 0, "{domain}: {game}");
        assert!(
            game["plan_moves"].as_u64() > Some(50) && game["score"].as_u64() > Some(1000),
            "{domain}: {game}"
        );
    }
}

#[test]
fn a_state_is_exported_again_as_it_was_and_continues_its_game() {
    let scratch = Scratch::new();
    scratch.ok("export --seed 3 --tick 70 --domain corridors --out first");
    scratch.ok("export --state first/state.json --domain corridors --out second");
    for file in ["domain.pddl", "problem.pddl", "state.json"] {
        assert_eq!(
            scratch.read(&format!("first/{file}")),
            scratch.read(&format!("second/{file}"))
        );
    }
    let optimum = &scratch.json("routes --state first/state.json --json")["optimum"];
    scratch.ok("solve first/domain.pddl first/problem.pddl --optimal --plan-file plan");
    assert!(
        scratch
            .ok("validate first/domain.pddl first/problem.pddl plan")
            .contains(&format!("cost {optimum}"))
    );
    scratch.ok("export --state first/state.json --tick 5 --out later");
    assert!(scratch.read("later/state.json").contains("\"ticks\": 75"));
}

#[test]
fn routes_sets_each_strategy_beside_the_optimum() {
    let scratch = Scratch::new();
    let report =
        scratch.json("routes --maze ms-pacman-2 --domain tiles,corridors --svg routes.svg --json");
    let moves = |index: usize| report["routes"][index]["moves"].as_u64().unwrap();
    assert_eq!(
        (report["optimum"].as_u64(), moves(1), moves(2)),
        (Some(279), 279, 279)
    );
    assert!(report["routes"][0]["name"] == "greedy-lookahead" && moves(0) > 279);
    assert!(
        scratch
            .read("routes.svg")
            .contains(&format!("{} moves", moves(0)))
    );

    let sampled = scratch.json("routes --samples 20 --json");
    assert_eq!(
        (&sampled["boards"], &sampled["routes"][1]["moves"]),
        (&20.into(), &sampled["optimum"])
    );
}

#[test]
fn bad_input_names_its_file_place_and_cause() {
    let scratch = Scratch::new();
    scratch
        .write("bad.lay", "%%%\n%P?\n")
        .write("small.lay", SMALL_MAZE)
        .write("rules.toml", "lives = -1");
    scratch.ok("export --maze small.lay --out .");
    let state = scratch.read("state.json");
    scratch.write("cut.json", &state[..200]).write(
        "dead.json",
        state.replacen("\"lives\": 3", "\"lives\": 0", 1),
    );
    scratch.write(
        "future.json",
        state.replacen("\"version\": 1", "\"version\": 2", 1),
    );
    for (words, parts) in [
        (
            "play --maze bad.lay",
            &["bad.lay:2:3", "unknown character"][..],
        ),
        ("play --maze gone.lay", &["gone.lay"]),
        ("play --maze ms-pacman1", &["ms-pacman-1"]),
        ("play --rules rules.toml", &["rules.toml:1", "from 1 to 99"]),
        ("play --agent greedy-lookahed", &["greedy-lookahead"]),
        (
            "play --agent random --planner embedded",
            &["choice of planner"],
        ),
        ("play --avoid planning:lots", &["budget"]),
        (
            "play --avoid perceptron:state.json",
            &["state.json", "pacplan-perceptron"],
        ),
        ("play --domain tile", &["tiles"]),
        ("play --watch", &["terminal"]),
        ("play --levels 0", &["--levels"]),
        ("export --state cut.json --out out", &["cut.json:"]),
        (
            "export --state dead.json --out out",
            &["dead.json:", "needs a life"],
        ),
        (
            "export --state future.json --out out",
            &["future.json", "version 2"],
        ),
        ("export --tick 100000 --out out", &["ends at tick"]),
        ("generate set --ghosts random --out out", &["--from-play"]),
        ("replay state.json", &["pacplan-replay"]),
    ] {
        scratch.fails(words, 2, parts);
    }
    assert!(!scratch.path("out").exists());
}

#[test]
fn a_missing_planner_is_an_error_before_the_game_and_a_failing_one_a_warning() {
    let scratch = Scratch::new();
    scratch.write(
        "gone.toml",
        r#"command = ["no-such-planner", "{domain}", "{problem}"]"#,
    );
    scratch.fails("play --planner gone.toml", 4, &["no-such-planner"]);
    scratch.write(
        "broken.toml",
        r#"command = ["false", "{domain}", "{problem}"]"#,
    );
    scratch.fails(
        "play --planner broken.toml --levels 1",
        0,
        &["A* look-ahead carried on", "Score"],
    );
}

#[test]
fn every_command_has_examples_in_its_help_and_a_completion() {
    let scratch = Scratch::new();
    let script = scratch.ok("completions bash");
    let commands = scratch.command_names();
    assert_eq!(commands.len(), 16, "{commands:?}");
    for command in &commands {
        assert!(
            scratch
                .ok(&format!("{command} --help"))
                .contains("Examples:"),
            "{command}"
        );
        assert!(script.contains(command));
    }
}

#[test]
#[ignore = "needs the planners that tests/run installs"]
fn numbers_and_time_play_on_the_planners_that_have_them() {
    let scratch = Scratch::new();
    scratch
        .write("small.lay", SMALL_MAZE)
        .write("rules.toml", "lives = 1");
    for (domain, planner) in [
        ("numeric", "embedded"),
        ("numeric", "kairos"),
        ("durative", "embedded"),
        ("durative", "kairos"),
        ("durative", "lpg"),
    ] {
        let game = scratch.json(&format!(
            "play --maze small.lay --rules rules.toml --levels 1 --planner {planner} --domain {domain} --json"
        ));
        assert_eq!(game["planner_failures"], 0, "{domain} on {planner}");
        assert!(
            game["plan_moves"].as_u64() >= Some(5),
            "{domain} on {planner}: {game}"
        );
    }
}
