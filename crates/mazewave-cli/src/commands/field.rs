//! `mazewave field`.

use std::io;

use mazewave::Distance;
use mazewave_io::{
    Maze, Query, draw,
    save::{self, Subject},
};
use terminal_size::{Height, Width, terminal_size_of};

use crate::{
    Failure,
    args::Field,
    input::load_with_ends,
    output::{self, print},
    progress::spin,
};

pub fn run(args: &Field) -> Result<(), Failure> {
    let file = args.output.as_deref();
    output::check(file, Subject::Field, &[args.input.file.as_deref()])?;
    let (maze, query) = (load_with_ends(&args.input, &args.from, &[])?, args.reach.query());
    let screen = terminal_size_of(io::stdout()).filter(|_| output::is_coloured());
    let grid = &maze.grid;
    let fits_u32 =
        grid.has_whole_lengths() && !grid.has_costs() && u32::try_from(grid.open_cells()).is_ok();
    match (file, screen) {
        (Some(file), _) => {
            let field = measure(&maze, &query)?;
            Ok(spin("saving", || save::field(file, &maze, &field))?)
        }
        (None, Some((Width(columns), Height(lines)))) => {
            let field = measure(&maze, &query)?;
            print(|out| save::terminal_field(out, &maze, &field, columns.into(), lines.into()))
        }
        (None, None) if fits_u32 => print_numbers::<u32>(&maze, &query),
        (None, None) => print_numbers::<f64>(&maze, &query),
    }
}

fn measure<T: Distance>(maze: &Maze, query: &Query) -> Result<mazewave::Field<T>, Failure> {
    Ok(spin("measuring", || maze.field(query))?)
}

fn print_numbers<T: Distance>(maze: &Maze, query: &Query) -> Result<(), Failure> {
    let field = measure::<T>(maze, query)?;
    print(|out| draw::field(out, maze, &field))
}
