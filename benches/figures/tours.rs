#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) {
    unimplemented!("the `tours` benchmark is not built yet")
}
