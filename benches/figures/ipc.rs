#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) {
    unimplemented!("the `ipc` benchmark is not built yet")
}
