#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) {
    unimplemented!("the `planners` benchmark is not built yet")
}
