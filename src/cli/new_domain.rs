//! `pacplan new-domain`.

use std::path::PathBuf;

use pacplan::encoding::{Encoding, FILE_NAMES};
use pacplan::files;

use super::{Failure, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan new-domain my-domain
  pacplan new-domain my-grid --from coordinates")]
pub struct Args {
    /// The folder to make
    folder: PathBuf,
    /// The encoding to copy
    #[arg(long, default_value = "tiles", value_parser = Encoding::shipped().collect::<Vec<_>>())]
    from: String,
}

pub fn run(args: Args, force: bool) -> Result<(), Failure> {
    let encoding = Encoding::open(&args.from)?;
    let texts: Vec<_> = FILE_NAMES.into_iter().zip(encoding.texts()).collect();
    // The copy is there to be edited, so it is the user's from the start.
    if force {
        for (name, text) in texts {
            files::write(args.folder.join(name), text)?;
        }
    } else {
        files::write_new(&args.folder, &texts)?;
    }
    output::print(format_args!(
        "Wrote {} in {}. Try it with `pacplan check-domain` and `pacplan play --domain`.",
        FILE_NAMES.join(", "),
        args.folder.display()
    ))
}
