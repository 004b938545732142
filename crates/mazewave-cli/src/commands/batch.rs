//! `mazewave batch`.

use std::{fs::File, io, path::Path};

use mazewave::Moves;
use mazewave_io::{
    Answers, Error, Pairs,
    save::{self, Subject},
};

use crate::{
    Failure, Status,
    args::Batch,
    input::{self, load},
    output::{self, print, say},
    progress,
};

pub fn run(args: &Batch) -> Result<Status, Failure> {
    let (map, queries) = (input::named(Some(&args.map)), input::named(Some(&args.queries)));
    if map.or(queries).is_none() {
        return Err(Failure::Usage("only one of MAP and QUERIES can be standard input".into()));
    }
    output::check(args.output.as_deref(), Subject::Table, &[map, queries])?;
    let in_queries = |error| Failure::Read { name: input::name(queries), error };
    let pairs = read_pairs(queries, args.reading.metres).map_err(in_queries)?;
    let is_scenario = pairs.map_shape.is_some();
    let moves = if is_scenario { Moves::Octile } else { Moves::Four };
    let (maze, query) = (load(map, &args.reading, moves)?, args.rules.query());

    let answers =
        progress::count(pairs.pairs.len(), |watcher| maze.distances(&pairs, &query, watcher));
    let answers = answers.map_err(|error| match &error {
        Error::Input(problem) if problem.place.is_some() => in_queries(error),
        _ => error.into(),
    })?;
    match &args.output {
        Some(file) => save::replace(file, |out| Ok(pairs.write(out, &maze, &answers)?))?,
        None => print(|out| pairs.write(out, &maze, &answers))?,
    }
    if pairs.can_be_checked(&maze, &query) {
        return Ok(check_published(&pairs, &answers));
    }
    if is_scenario {
        say("note: the published lengths are for plain octile moves, so they were not checked");
    }
    Ok(Status::Done)
}

fn read_pairs(file: Option<&Path>, metres: bool) -> Result<Pairs, Error> {
    match file {
        Some(file) => Pairs::read(File::open(file)?, metres),
        None => Pairs::read(io::stdin().lock(), metres),
    }
}

fn check_published(Pairs { pairs, .. }: &Pairs, answers: &Answers) -> Status {
    const MOST_LISTED: usize = 5;
    let wrong =
        || pairs.iter().zip(&answers.lengths).filter(|(pair, found)| pair.contradicts(**found));
    for (pair, found) in wrong().take(MOST_LISTED) {
        let (line, published) = (pair.line, pair.published.unwrap_or_default());
        say(format_args!(
            "mismatch: line {line}: the length is {found}, but {published} is published"
        ));
    }
    let (all, wrong) = (pairs.len(), wrong().count());
    say(format_args!("{} of {all} lengths match the published ones", all - wrong));
    if wrong == 0 { Status::Done } else { Status::NoPath }
}
