//! The Berkeley layouts, which are not ours to ship.

use crate::common::{Scratch, corpus};

/// From an integer program. That of openClassic is not known from elsewhere.
const OPTIMA: [(&str, u64); 15] = [
    ("minimaxClassic", 4),
    ("tinySafeSearch", 18),
    ("tinySearch", 27),
    ("smallSearch", 34),
    ("capsuleClassic", 54),
    ("boxSearch", 60),
    ("trickySearch", 60),
    ("smallClassic", 64),
    ("mediumMaze", 68),
    ("openSearch", 89),
    ("mediumCorners", 106),
    ("mediumSearch", 152),
    ("bigCorners", 162),
    ("bigSearch", 276),
    ("originalClassic", 283),
];

#[test]
#[ignore = "needs PACPLAN_CORPUS"]
fn corpus_layouts_play_and_reach_their_optima_or_are_rightly_refused() {
    let scratch = Scratch::new();
    let folder = corpus().join("layouts");
    let copy = |name: &str| {
        scratch.write(
            "maze.lay",
            std::fs::read(folder.join(format!("{name}.lay"))).unwrap(),
        )
    };
    for (name, optimum) in OPTIMA {
        let report = copy(name)
            .json("routes --maze maze.lay --agent planner --domain tiles,corridors --json");
        let moves = [
            &report["optimum"],
            &report["routes"][0]["moves"],
            &report["routes"][1]["moves"],
        ];
        assert_eq!(
            moves.map(|moves| moves.as_u64()),
            [Some(optimum); 3],
            "{name}"
        );
    }
    for name in OPTIMA
        .map(|(name, _)| name)
        .into_iter()
        .chain(["openClassic"])
    {
        for layer in ["paper", "perceptron", "planning"] {
            let game = copy(name).json(&format!(
                "play --maze maze.lay --levels 1 --avoid {layer} --json"
            ));
            assert_eq!(game["planner_failures"], 0, "{name}, {layer}");
        }
    }
    copy("mediumMaze2_nosol").fails("play --maze maze.lay", 2, &["unreachable pill at row"]);
    let raid = copy("crowdedCapture").json("play --maze maze.lay --rules berkeley --json");
    assert_eq!(raid["planner_failures"], 0);
}
