//! External planners, with scripts and recorded output in place of the real ones.

#[path = "../common/mod.rs"]
mod common;
mod compile;
mod ff;
mod files;
mod finding;
#[path = "../planners_common/mod.rs"]
mod planners_common;

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use common::{Run, Scratch, project};
use planners_common::{PLAN, recorded, ring};

const SOLVE: &str = "solve domain.pddl problem.pddl --planner";

fn write_program(scratch: &Scratch, name: &str, script: &str) {
    scratch.write(name, format!("#!/bin/sh\n{script}"));
    fs::set_permissions(scratch.path(name), Permissions::from_mode(0o755)).unwrap();
}

/// PATH with the scratch folder's `bin` first.
fn path_with_bin(scratch: &Scratch) -> String {
    format!(
        "{}:{}",
        scratch.path("bin").display(),
        std::env::var("PATH").unwrap()
    )
}
