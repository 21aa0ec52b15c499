//! The full-screen views, in a real terminal that is driven with keys.

use std::process::Command;

use crate::common::{Run, Scratch};
use crate::soon;

/// A tmux server of its own, in which a shell runs pacplan and then reports its exit code and the terminal's modes.
struct Tmux(Scratch);

impl Tmux {
    fn start(scratch: Scratch, words: &str, (columns, rows): (u16, u16)) -> Self {
        let script = format!(
            "sh -c 'echo $$ >pid; exec \"$@\"' sh '{}' {words}; echo \"exit $?\"; stty -a | grep -o -e '-*icanon'; read -r _",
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
