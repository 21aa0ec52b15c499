//! Limits, full disks, unwritable places and closed pipes.

use std::process::Stdio;

use crate::common::{Run, Scratch};

/// Runs a shell script and checks its exit code and a part of what it said.
#[track_caller]
fn ends(scratch: &Scratch, script: &str, code: i32, part: &str) {
    let run = Run::of(&mut scratch.shell(script));
    assert!(
        run.code == code && run.stderr.contains(part) && !run.stderr.contains("panicked"),
        "{script}: {}\n{}",
        run.code,
        run.stderr
    );
}

#[test]
#[cfg(target_os = "linux")]
fn each_limit_is_refused_under_a_cap_on_memory_and_time() {
    let scratch = Scratch::new();
    scratch
        .write("wide.lay", format!("P.{}", "%".repeat(5_000_000)))
        .write("high.lay", format!("P.{}", "\n%".repeat(2_000_000)));
    scratch
        .write("crowd.lay", format!("P.{}", "G".repeat(17)))
        .write("deep.pddl", "(".repeat(1_000_000));
    std::fs::File::create(scratch.path("huge.pddl"))
        .unwrap()
        .set_len(8 << 30)
        .unwrap();
    for (words, limit) in [
        ("play --maze wide.lay", "512 x 512"),
        ("play --maze high.lay", "512 x 512"),
        ("generate maze --size 100000x100000", "512"),
        ("play --maze crowd.lay", "limit of 16"),
        ("solve deep.pddl deep.pddl", "limit of 1000"),
        ("solve huge.pddl huge.pddl", "256 MB"),
        ("replay huge.pddl", "256 MB"),
    ] {
        ends(
            &scratch,
            &format!("ulimit -v 200000; ulimit -t 5; pacplan {words}"),
            2,
            limit,
        );
    }
}

#[test]
fn a_full_disk_leaves_no_half_file_and_loses_no_row() {
    // A limit on the size of files fails a write as a full disk does, and needs no privileges.
    const FULL: &str = "trap '' XFSZ; ulimit -f";
    let scratch = Scratch::new();
    scratch.ok("play --record game.json");
    for (words, file) in [
        ("play --record", "old"),
        ("replay game.json --to 5 --gif", "old"),
        ("routes --svg", "old"),
        ("compare --agent random --html", "old"),
        ("generate maze --size 99x99 --out", "old"),
    ] {
        ends(
            scratch.write(file, "precious"),
            &format!("{FULL} 1; pacplan {words} {file} --force"),
            2,
            "cannot write",
        );
        assert_eq!(scratch.read(file), "precious");
    }
    assert_eq!(
        std::fs::read_dir(scratch.path("")).unwrap().count(),
        2,
        "no temporary file is left"
    );

    let words = "compare --agent random --games 200 --csv";
    ends(
        &scratch,
        &format!("{FULL} 20; pacplan {words} rows.csv"),
        2,
        "cannot write",
    );
    assert!(scratch.read("rows.csv").ends_with("pacplan-results\n"));
    scratch.fails(&format!("{words} rows.csv"), 0, &["Resuming"]);
    scratch.ok(&format!("{words} whole.csv"));
    assert_eq!(scratch.read("rows.csv"), scratch.read("whole.csv"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_cannot_be_written_is_named() {
    // Not even root can make a file in /proc.
    for words in [
        "export --out",
        "play --record",
        "compare --csv",
        "compare --html",
        "train --out",
        "new-domain",
        "routes --svg",
    ] {
        Scratch::new().fails(
            &format!("{words} /proc/pacplan"),
            2,
            &["cannot write", "/proc/pacplan"],
        );
    }
    ends(
        &Scratch::new(),
        "pacplan play >/dev/full",
        2,
        "cannot write the output",
    );
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let scratch = Scratch::new();
    scratch.ok("export --out .");
    scratch.ok("compare --agent random --games 2 --shard 1/2 --csv half.csv");
    scratch.write("empty.plan", "").write(
        "unsolvable.pddl",
        "(define (domain d) (:predicates (p))) (define (problem p) (:goal (p)))",
    );
    for (words, code) in [
        ("play", 0),
        ("routes", 0),
        ("compare --games 2", 0),
        ("solve domain.pddl problem.pddl", 0),
        ("generate maze", 0),
        ("completions zsh", 0),
        ("--help", 0),
        ("solve unsolvable.pddl --json", 1),
        ("check unsolvable.pddl", 1),
        ("validate domain.pddl problem.pddl empty.plan", 1),
        ("merge half.csv", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = scratch
            .command(words)
            .stdin(Stdio::null())
            .stderr(writer.try_clone().unwrap())
            .stdout(writer)
            .status();
        assert_eq!(status.unwrap().code(), Some(code), "{words}");
    }
}
