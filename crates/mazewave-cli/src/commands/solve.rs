//! `mazewave solve`.

use std::{io, path::Path};

use mazewave_io::{
    Format, Maze, Query, Solution, draw,
    save::{self, Kind, Subject},
};
use terminal_size::{Width, terminal_size_of};

use crate::{
    Failure, Status,
    args::{Form, Solve},
    input::load_with_ends,
    output::{self, print, say},
    progress::spin,
};

/// A maze taller than this is more than anyone scrolls through.
const MOST_TERMINAL_ROWS: usize = 500;

pub fn run(args: &Solve) -> Result<Status, Failure> {
    let file = args.output.as_deref();
    let kind = output::check(file, Subject::Solution, &[args.input.file.as_deref()])?;
    let (maze, query) = (load_with_ends(&args.input, &args.from, &args.to)?, args.rules.query());
    let form =
        args.print.or_else(|| (file.is_none() && is_worth_drawing(&maze)).then_some(Form::Maze));
    if matches!(form, None | Some(Form::Length)) && file.is_none() && !query.closest {
        return solve_for_length(&maze, &query, form);
    }
    let solution = spin("solving", || maze.solve(&query))?;
    match file.zip(kind) {
        Some((file, Kind::Gif)) => {
            save_solution(file, Kind::Gif, &*maze.inflated(&query)?, &solution)?
        }
        Some((file, kind)) => save_solution(file, kind, &maze, &solution)?,
        None => {}
    }
    match (form, &solution) {
        (Some(Form::Json), _) => print(|out| draw::json(out, &maze, &solution))?,
        (_, Err(reason)) => return no_path(reason),
        (Some(Form::Directions), Ok(path)) => {
            print(|out| writeln!(out, "{}", draw::directions(&maze, path)))?;
        }
        (Some(Form::Cells), Ok(path)) => print(|out| draw::cells(out, &maze, path))?,
        (_, Ok(path)) => {
            if form == Some(Form::Maze) {
                let draw = if output::is_coloured() { draw::coloured_maze } else { draw::maze };
                print(|out| draw(out, &maze, Some(path)))?;
            }
            print_length(maze.frame.length(path.length()), form)?;
        }
    }
    Ok(match solution {
        Ok(path) if path.reached() => Status::Done,
        Ok(path) => {
            let end = maze.frame.point(path.goal());
            say(format_args!(
                "the goal is not reached: the path ends at {end}, the closest it can"
            ));
            Status::NoPath
        }
        Err(_) => Status::NoPath,
    })
}

/// Without a path there is nothing to show, so only JSON, which says why, replaces the file.
fn save_solution(file: &Path, kind: Kind, maze: &Maze, solution: &Solution) -> Result<(), Failure> {
    if solution.is_err() && kind != Kind::Json {
        say(format_args!("note: {} was not written", file.display()));
        return Ok(());
    }
    Ok(spin("saving", || save::maze(file, maze, Some(solution)))?)
}

/// Skips tracing a path that nobody will see.
fn solve_for_length(maze: &Maze, query: &Query, form: Option<Form>) -> Result<Status, Failure> {
    match spin("solving", || maze.distance(query))? {
        Ok(length) => print_length(length, form)?,
        Err(reason) => return no_path(&reason),
    }
    if form.is_none() {
        say("hint: to see the path, add -o solved.png, or --print maze, directions, cells or json");
    }
    Ok(Status::Done)
}

fn print_length(length: f64, form: Option<Form>) -> Result<(), Failure> {
    let label = if form == Some(Form::Length) { "" } else { "length: " };
    print(|out| writeln!(out, "{label}{length}"))
}

fn no_path(reason: &mazewave_io::NoPath) -> Result<Status, Failure> {
    print(|out| writeln!(out, "no path"))?;
    say(format_args!("reason: {reason}"));
    Ok(Status::NoPath)
}

fn is_worth_drawing(maze: &Maze) -> bool {
    let fits = |(Width(width), _)| {
        maze.grid.rows() <= MOST_TERMINAL_ROWS && draw::width(maze) <= usize::from(width)
    };
    !matches!(maze.notation.format, Format::Map | Format::Picture | Format::Ros)
        && terminal_size_of(io::stdout()).is_none_or(fits)
}
