//! What each command does.

mod batch;
mod field;
mod generate;
mod solve;

use clap::CommandFactory;
use mazewave_io::draw;

use crate::{
    Failure, Status,
    args::{Cli, Command},
    input::load_with_ends,
    output::print,
};

pub fn run(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Solve(args) => return solve::run(&args),
        Command::Batch(args) => return batch::run(&args),
        Command::Field(args) => field::run(&args)?,
        Command::Generate(args) => generate::run(&args)?,
        Command::Info(input) => {
            let maze = load_with_ends(&input, &[], &[])?;
            print(|out| draw::info(out, &maze))?;
        }
        Command::Completions { shell } => {
            // `generate` panics if its writer fails, so it gets one that cannot.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mazewave", &mut script);
            print(|out| out.write_all(&script))?;
        }
        Command::Man { command } => {
            let mut cli = Cli::command().disable_help_subcommand(true);
            cli.build();
            let page = command.and_then(|name| cli.find_subcommand(name)).unwrap_or(&cli);
            print(|out| clap_mangen::Man::new(page.clone()).render(out))?;
        }
    }
    Ok(Status::Done)
}
