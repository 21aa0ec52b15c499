//! `compare --html`, in a real browser.

use std::process::Command;

use crate::SMALL_MAZE;
use crate::common::{Run, Scratch};

/// Runs in a frame around the page, where the page's own policy does not forbid scripts.
const INSPECTOR: &str = r#"<iframe src="report.html" width="1200" height="900"></iframe><script>
onload = () => {
  const page = frames[0].document;
  const isDrawn = picture => picture.getBoundingClientRect().width > 100 && picture.getBBox().height > 20;
  const pictures = [...page.querySelectorAll("svg")];
  console.log("inspected");
  document.body.textContent = "drawn=" + pictures.filter(isDrawn).length + "/" + pictures.length
    + " foreign=" + page.querySelectorAll("img, script, [src], [href^=http]").length
    + " fetched=" + frames[0].performance.getEntriesByType("resource").length + " " + page.body.innerText;
};
</script>"#;

#[test]
#[ignore = "needs Chromium, which tests/run installs"]
fn the_page_draws_its_charts_with_no_error_and_names_stay_text() {
    let (scratch, name) = (Scratch::new(), "<img src=x onerror=alert(1)>.lay");
    scratch
        .write(name, SMALL_MAZE)
        .write("inspector.html", INSPECTOR);
    scratch.ok(&format!(
        "compare --maze '{name}' --games 10 --html report.html"
    ));

    let mut chromium = Command::new("chromium");
    chromium.args(
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
            .split(' '),
    );
    chromium.args(
        "--disable-component-update --disable-sync --user-data-dir=profile --enable-logging=stderr"
            .split(' '),
    );
    // Chromium refuses to run as root with its sandbox on.
    chromium.args(
        (Run::of(Command::new("id").arg("-u")).stdout.trim() == "0").then_some("--no-sandbox"),
    );
    chromium
        .args(["--allow-file-access-from-files", "--dump-dom"])
        .arg(scratch.path("inspector.html"));
    let run = Run::of(chromium.current_dir(scratch.path("")));

    let console: Vec<&str> = run
        .stderr
        .lines()
        .filter(|line| line.contains(":CONSOLE"))
        .collect();
    assert!(
        console.len() == 1 && console[0].contains("inspected"),
        "{}",
        run.stderr
    );
    let (drawn, pictures) = run
        .stdout
        .split_once("drawn=")
        .unwrap()
        .1
        .split_once(' ')
        .unwrap()
        .0
        .split_once('/')
        .unwrap();
    assert!(
        drawn == pictures && drawn.parse::<u32>().unwrap() >= 5,
        "{}",
        run.stdout
    );
    for part in [
        "foreign=0 fetched=0",
        "greedy-lookahead",
        "pacplan compare --maze '&lt;img src=x onerror=alert(1)&gt;.lay'",
    ] {
        assert!(run.stdout.contains(part), "{part}: {}", run.stdout);
    }
}
