//! `pacplan generate`.

use std::path::PathBuf;

use pacplan::diagnostic::counted;
use pacplan::encoding::{Encoding, FILE_NAMES};
use pacplan::experiment::{Origin, benchmark_set};
use pacplan::files::{self, Generated};
use pacplan::maze;

use super::game_flags::WorldFlags;
use super::{Failure, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pacplan generate maze --size 40x31 --seed 3 --out wide.lay
  pacplan generate set --count 20 --size 60x60 --domain corridors --out growing
  pacplan generate set --from-play --maze ms-pacman-1 --out mid-game")]
pub struct Args {
    #[command(subcommand)]
    what: What,
    /// The width and height of the maze, or of the last maze of a set
    #[arg(long, global = true, value_name = "WxH", default_value = "28x31", value_parser = size)]
    size: (usize, usize),
    /// The same seed gives the same files
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(clap::Subcommand)]
enum What {
    /// A maze in the arcade's style
    #[command(after_help = "Examples:
  pacplan generate maze
  pacplan generate maze --size 40x31 --seed 3 --out wide.lay")]
    Maze {
        /// The file to write [default: print it]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// domain.pddl, p01.pddl, ... of rising difficulty, and index.csv with the least moves or bounds on them
    #[command(group = clap::ArgGroup::new("game").args(["maze", "rules", "ghosts", "levels"]).multiple(true).requires("from_play"))]
    #[command(after_help = "Examples:
  pacplan generate set --count 20 --size 60x60 --domain corridors --out growing
  pacplan generate set --from-play --maze ms-pacman-1 --out mid-game")]
    Set {
        /// How many problems
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
        count: u16,
        /// The encoding: tiles, corridors or a folder
        #[arg(long, default_value = "tiles")]
        domain: String,
        /// Take boards from the middle of games, instead of generating mazes
        #[arg(long)]
        from_play: bool,
        #[command(flatten)]
        world: WorldFlags,
        /// The folder to make
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    const EXPECTED: &str = "expected a width and a height, as in 28x31";
    let side = |text: &str| text.trim().parse().map_err(|_| EXPECTED);
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(EXPECTED)?;
    Ok((side(width)?, side(height)?))
}

pub fn run(args: Args, force: bool) -> Result<(), Failure> {
    let (width, height) = args.size;
    match args.what {
        What::Maze { out } => {
            let layout = maze::generate(width, height, args.seed)?.rows().join("\n");
            let Some(path) = out else {
                return output::print(layout);
            };
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let folder = Generated::open(files::folder_of(&path), "maze", force);
            Ok(folder.write(&[(name, layout + "\n")])?)
        }
        What::Set {
            count,
            domain,
            from_play,
            world,
            out,
        } => {
            let origin = if from_play {
                Origin::Play(world.world()?)
            } else {
                Origin::Mazes(width, height)
            };
            let encoding = Encoding::open(&domain)?;
            let folder = Generated::open(&out, "set", force);
            // A large set takes long, so a folder that is somebody's own is refused first.
            folder.check(FILE_NAMES[0], encoding.texts()[0])?;
            let set = benchmark_set(&encoding, &origin, count.into(), args.seed)?;
            folder.write(&set)?;
            let names: Vec<&str> = set.iter().map(|(name, _)| name.as_str()).collect();
            folder.remove_others(&names)?;
            output::print(format_args!(
                "Wrote domain.pddl, {} and index.csv in {}.",
                counted(count.into(), "problem"),
                out.display()
            ))
        }
    }
}
