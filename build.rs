//! These folders are compiled in, and cargo would not notice a file that is added to one.

fn main() {
    println!("cargo::rerun-if-changed=domains");
    println!("cargo::rerun-if-changed=planners");
}
