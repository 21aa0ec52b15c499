//! The full-screen views, in a real terminal that is driven with keys.

use std::process::Command;

use crate::common::{Run, Scratch, soon};

/// A tmux server of its own, in which a shell runs pacplan and then reports its exit code and the terminal's modes.
struct Tmux(Scratch);

impl Tmux {
    fn start(scratch: Scratch, words: &str, size: (u16, u16)) -> Self {
        Self::start_after("true", scratch, words, size)
    }

    /// The shell runs `setup` first.
    fn start_after(
        setup: &str,
        scratch: Scratch,
        words: &str,
        (columns, rows): (u16, u16),
    ) -> Self {
        let script = format!(
            "{setup}; sh -c 'echo $$ >pid; exec \"$@\"' sh '{}' {words}; echo \"exit $?\"; stty -a | grep -o -e '-*icanon'; read -r _",
            env!("CARGO_BIN_EXE_pacplan")
        );
        let tmux = Self(scratch);
        tmux.order(&[
            "new-session",
            "-d",
            "-x",
            &columns.to_string(),
            "-y",
            &rows.to_string(),
            "sh",
            "-c",
            &script,
        ]);
        tmux
    }

    fn order(&self, words: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command
            .args(["-u", "-f", "/dev/null", "-S", "socket"])
            .args(words)
            .current_dir(self.0.path(""));
        Run::of(&mut command).stdout
    }

    fn screen(&self) -> String {
        self.order(&["capture-pane", "-p"])
    }

    /// Presses the keys, and waits for the screen to show all of the `parts`.
    #[track_caller]
    fn press(&self, keys: &str, parts: &[&str]) {
        keys.split_whitespace()
            .for_each(|key| _ = self.order(&["send-keys", key]));
        let shows = soon(|| {
            let screen = self.screen();
            parts.iter().all(|part| screen.contains(part))
        });
        assert!(shows, "no {parts:?} after {keys:?}:\n{}", self.screen());
    }

    fn tick(&self) -> u64 {
        self.screen()
            .split_once("Tick")
            .unwrap()
            .1
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap()
    }

    #[track_caller]
    fn assert_restored(&self, keys: &str, code: i32) {
        self.press(keys, &[&format!("exit {code}"), "\nicanon"]);
        assert_eq!(
            self.order(&["display", "-p", "#{alternate_on} #{cursor_flag}"])
                .trim(),
            "0 1"
        );
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.order(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux, which tests/run installs"]
fn watch_shows_the_plan_and_pauses_steps_and_exports() {
    let tmux = Tmux::start(
        Scratch::new(),
        "play --watch --domain tiles --avoid planning",
        (80, 24),
    );
    tmux.press(
        "",
        &[
            "Score",
            "Lives 3",
            "State collect",
            "(move c",
            "new-level, ",
            "←",
        ],
    );
    assert!(
        tmux.order(&["capture-pane", "-p", "-e"]).contains("48;5;"),
        "the maze is in colour"
    );
    tmux.press("+", &["20 ticks a second"]);
    tmux.press("Space e", &["paused", "wrote tick-"]);
    let tick = tmux.tick();
    tmux.press(". .", &[&format!("Tick  {}\n", tick + 2)]);
    tmux.press("e", &[&format!("wrote tick-{}/", tick + 2)]);
    tmux.0.ok(&format!(
        "solve tick-{0}/domain.pddl tick-{0}/problem.pddl",
        tick + 2
    ));
    tmux.assert_restored("q", 0);
}

#[test]
#[ignore = "needs tmux, which tests/run installs"]
fn a_small_terminal_is_told_what_is_needed_and_a_signal_restores_it() {
    let tmux = Tmux::start(Scratch::new(), "play --watch", (60, 15));
    tmux.press("", &["needs a terminal of 80 x 20"]);
    Command::new("kill")
        .arg(tmux.0.read("pid").trim())
        .status()
        .unwrap();
    tmux.assert_restored("", 130);
}

#[test]
#[ignore = "needs tmux, which tests/run installs"]
fn keys_work_while_a_planner_does() {
    let scratch = Scratch::new();
    scratch.write(
        "slow.toml",
        r#"command = ["sh", "-c", "sleep 600", "{domain}", "{problem}"]"#,
    );
    let tmux = Tmux::start(
        scratch,
        "play --watch --planner slow.toml --time-limit 600",
        (80, 24),
    );
    tmux.press("-", &["planning, ", "Tick  0"]);
    tmux.press("Space", &["paused"]);
    tmux.assert_restored("C-c", 130);
}

#[test]
#[ignore = "needs tmux, which tests/run installs"]
fn a_person_plays_with_the_arrows_and_joins_a_comparison() {
    let scratch = Scratch::new();
    scratch.write("bend.lay", "%%%%%\n%P..%\n%%%.%\n%%%%%\n");
    let game = "--maze bend.lay --levels 1";
    let tmux = Tmux::start(
        scratch,
        &format!("play --agent human {game} --record me.json"),
        (80, 24),
    );
    tmux.press("", &["arrows steer", "paused"]);
    tmux.press("- Right", &["Score 20"]);
    tmux.press("Down", &["Score 30", "won"]);
    tmux.assert_restored("q", 0);
    let report = tmux.0.json(&format!(
        "compare {game} --agent random --games 2 --replays me.json --json"
    ));
    assert!(
        report["agents"][1]["name"] == "human" && report["agents"][1]["max"] == 30,
        "{report}"
    );
}

#[test]
#[ignore = "needs tmux, which tests/run installs"]
fn a_replay_scrubs_back_and_forth() {
    let scratch = Scratch::new();
    let game = scratch.json("play --record game.json --json");
    let tmux = Tmux::start(scratch, "replay game.json --watch", (80, 24));
    tmux.press("", &["Replay"]);
    tmux.press("End", &[&format!("Score {}\n", game["score"]), "game over"]);
    tmux.press("Home Up", &["Tick  50\n"]);
    let at_50 = tmux.screen();
    tmux.press("Up Right Right", &["Tick  102\n"]);
    tmux.press("Left Left Down", &[&at_50]);
    tmux.assert_restored("q", 0);
}

/// The names of the processes that work in a folder under `folder`, as every planner does.
#[cfg(target_os = "linux")]
fn processes_under(folder: &std::path::Path) -> Vec<String> {
    let processes = std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .map(|entry| entry.path());
    let is_inside = |process: &std::path::PathBuf| {
        process
            .join("cwd")
            .read_link()
            .is_ok_and(|cwd| cwd.starts_with(folder))
    };
    let name = |process: std::path::PathBuf| std::fs::read_to_string(process.join("comm")).ok();
    processes.filter(is_inside).filter_map(name).collect()
}

/// Starts a game in which Fast Downward searches for long, ends it, and checks that nothing is left.
#[cfg(target_os = "linux")]
fn end_a_game_while_it_plans(flags: &str, end: impl FnOnce(&Tmux)) -> Tmux {
    let scratch = Scratch::new();
    let calls = scratch.path("calls");
    std::fs::create_dir(&calls).unwrap();
    let words = format!("play --planner fast-downward --anytime --time-limit 600 {flags}");
    let tmux = Tmux::start_after("export TMPDIR=\"$PWD/calls\"", scratch, &words, (80, 24));
    let is_searching = || {
        processes_under(&calls)
            .iter()
            .any(|name| name.trim() == "downward")
    };
    assert!(soon(is_searching), "{flags}:\n{}", tmux.screen());
    end(&tmux);
    let is_clean = || processes_under(&calls).is_empty() && calls.read_dir().unwrap().count() == 0;
    assert!(soon(is_clean), "{flags}: {:?}", processes_under(&calls));
    tmux
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs tmux and the planners that tests/run installs"]
fn no_signal_leaves_a_real_planner_behind() {
    for signal in ["INT", "HUP", "QUIT", "KILL"] {
        for flags in ["", "--watch"] {
            println!("{signal} {flags}");
            end_a_game_while_it_plans(flags, |tmux| {
                let kill = format!("kill -s {signal} $(cat pid)");
                assert_eq!(Run::of(&mut tmux.0.shell(&kill)).code, 0);
            });
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs tmux and the planners that tests/run installs"]
fn closing_the_terminal_ends_the_planner_and_saves_the_recording() {
    let tmux = end_a_game_while_it_plans("--watch --realtime --record game.json", |tmux| {
        assert!(soon(|| tmux.screen().contains("Tick") && tmux.tick() > 1));
        tmux.order(&["kill-server"]);
    });
    assert!(soon(|| tmux.0.path("game.json").exists()));
    tmux.0.ok("replay game.json");
}
