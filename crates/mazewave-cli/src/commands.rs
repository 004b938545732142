//! What each command does.

use std::io;

use anstream::{AutoStream, ColorChoice};
use clap::CommandFactory;
use mazewave::Distance;
use mazewave_io::{Format, Maze, NoPath, Query, draw};
use terminal_size::{Width, terminal_size_of};

use crate::{
    Failure, Status,
    args::{Cli, Command, Field, Form, Solve},
    input::load,
    print, say,
};

/// A maze taller than this is more than anyone scrolls through.
const MOST_TERMINAL_ROWS: usize = 500;

pub fn run(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Solve(args) => return solve(&args),
        Command::Field(args) => field(&args)?,
        Command::Info(input) => {
            let maze = load(&input, &[], &[])?;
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

fn solve(args: &Solve) -> Result<Status, Failure> {
    let maze = load(&args.input, &args.from, &args.to)?;
    let form = args.print.or_else(|| is_worth_drawing(&maze).then_some(Form::Maze));
    let Some(form) = form.filter(|&form| form != Form::Length) else {
        return solve_for_length(&maze, args.print.is_some());
    };
    let solution = maze.solve(&Query::default())?;
    match (form, &solution) {
        (Form::Json, _) => print(|out| draw::json(out, &maze, &solution))?,
        (_, Err(reason)) => return no_path(*reason),
        (Form::Directions, Ok(path)) => print(|out| writeln!(out, "{}", path.direction_text()))?,
        (Form::Cells, Ok(path)) => print(|out| draw::cells(out, &maze, path))?,
        (_, Ok(path)) => print(|out| {
            let plain = AutoStream::choice(&io::stdout()) == ColorChoice::Never;
            let draw = if plain { draw::maze } else { draw::coloured_maze };
            draw(out, &maze, Some(path))?;
            writeln!(out, "length: {}", maze.frame.length(path.length()))
        })?,
    }
    Ok(if solution.is_ok() { Status::Done } else { Status::NoPath })
}

fn solve_for_length(maze: &Maze, bare: bool) -> Result<Status, Failure> {
    let length = match maze.distance(&Query::default())? {
        Ok(length) => length,
        Err(reason) => return no_path(reason),
    };
    if bare {
        print(|out| writeln!(out, "{length}"))?;
    } else {
        print(|out| writeln!(out, "length: {length}"))?;
        say("hint: to see the path, add --print maze, directions, cells or json");
    }
    Ok(Status::Done)
}

fn no_path(reason: NoPath) -> Result<Status, Failure> {
    print(|out| writeln!(out, "no path"))?;
    say(format_args!("reason: {reason}"));
    Ok(Status::NoPath)
}

fn is_worth_drawing(Maze { grid, notation, .. }: &Maze) -> bool {
    let gap = notation.separator.len();
    let fits = |(Width(width), _)| {
        grid.cols() * (1 + gap) - gap <= usize::from(width) && grid.rows() <= MOST_TERMINAL_ROWS
    };
    notation.format != Format::Map && terminal_size_of(io::stdout()).is_none_or(fits)
}

fn field(args: &Field) -> Result<(), Failure> {
    let maze = load(&args.input, &args.from, &[])?;
    let fits_u32 = u32::try_from(maze.grid.open_cells()).is_ok();
    let print_field = if fits_u32 { print_field::<u32> } else { print_field::<u64> };
    print_field(&maze, args.limit)
}

fn print_field<T: Distance>(maze: &Maze, limit: Option<f64>) -> Result<(), Failure> {
    let field = maze.field::<T>(&Query { limit, ..Query::default() })?;
    print(|out| draw::field(out, maze, &field))
}
