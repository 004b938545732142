//! ROS occupancy maps: a YAML file that names a picture, read as nav2's map server reads it.

use std::{fs::File, io, path::Path, sync::Arc};

use image::GenericImageView;
use mazewave::Grid;

use super::{bits::reserve, lines::Lines, yaml::Settings};
use crate::{
    Ends, Error, Format, Frame, Maze, Notation, Options, Placement, Unknown,
    picture::{self, Backdrop},
};

/// What map savers write for a cell that the robot has not seen.
const UNSEEN_GREY: u8 = 205;

/// Whether a line is one of a map's settings.
pub fn is_setting(line: &str) -> bool {
    let Some((key, value)) = line.split_once(':') else { return false };
    match key.trim_matches([' ', '\t', '{', '"', '\'']) {
        "image" | "resolution" | "origin" | "negate" | "occupied_thresh" | "free_thresh" => true,
        "mode" => {
            ["trinary", "scale", "raw"].iter().any(|mode| value.to_lowercase().contains(mode))
        }
        _ => false,
    }
}

/// `folder` is where the YAML file lies.
pub fn read(lines: &mut Lines, folder: &Path, options: &Options) -> Result<Maze, Error> {
    let settings = Settings::read(lines)?;
    check_mode(&settings)?;
    let negate = settings.flag("negate")?;
    let share = |key| settings.numbers(key, "a number from 0 to 1", |p| (0.0..=1.0).contains(&p));
    let ([free], [occupied]) = (share("free_thresh")?, share("occupied_thresh")?);
    if free > occupied {
        return Err(settings.refuse("free_thresh", "no more than occupied_thresh"));
    }
    // Beyond these sizes, lengths in metres would round to nothing or overflow.
    let is_size = |metres: f64| (1e-6..=1e6).contains(&metres);
    let [resolution] =
        settings.numbers("resolution", "from 0.000001 to 1000000 metres", is_size)?;
    let [x, y, yaw] = settings.numbers("origin", "[x, y, yaw]", f64::is_finite)?;

    let path = folder.join(settings.text("image")?);
    let unreadable = |error: Error| match error {
        Error::Io(error) => Error::input(
            format!("cannot read the map's image {}: {error}", path.display()),
            "\"image\" names a file relative to the YAML file's own folder",
        ),
        Error::Input(problem) => {
            Error::input(format!("{}: {}", path.display(), problem.message), problem.help)
        }
        error => error,
    };
    let decode = || match path.metadata()?.is_file() {
        true => picture::decode(File::open(&path)?, options.max_cells),
        false => Err(io::Error::other("it is not a file").into()),
    };
    let image = decode().map_err(unreadable)?;
    let (rows, cols) = (image.height() as usize, image.width() as usize);

    // For each grey: whether it is a wall, or `None` if it is unknown.
    let verdicts: [_; 256] = std::array::from_fn(|grey| {
        let p = if negate { grey } else { 255 - grey } as f64 / 255.0;
        (p <= free || p >= occupied).then_some(p > free)
    });
    let (mut greys, mut unknown, mut unseen) = (Vec::new(), 0, 0);
    reserve(&mut greys, rows * cols)?;
    let grid = Grid::from_fn(rows, cols, |(row, col)| {
        let [red, green, blue, alpha] = image.get_pixel(col as u32, row as u32).0.map(u32::from);
        let grey = ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8;
        let verdict = verdicts[usize::from(grey)].filter(|_| alpha == 255);
        greys.push(if alpha < 255 {
            UNSEEN_GREY
        } else if negate {
            !grey
        } else {
            grey
        });
        unknown += usize::from(verdict.is_none());
        unseen += usize::from(grey == UNSEEN_GREY && verdict == Some(false));
        verdict.unwrap_or(options.unknown != Some(Unknown::Open))
    })?;

    let fate = if options.unknown == Some(Unknown::Open) { "open" } else { "walls" };
    let mut notes = vec![
        ("image", path.display().to_string()),
        ("scale", format!("{resolution} m a cell, from origin {x},{y} with yaw {yaw}")),
        ("unknown", format!("{unknown} cells, taken as {fate}")),
    ];
    if unseen > 0 && !negate {
        let finding = "which map savers write for unknown, are free under free_thresh";
        notes.push(("grey 205", format!("{unseen} cells, {finding} {free}")));
    }
    let placement = Placement { resolution, origin: (x, y), yaw, rows };
    let ends = Ends::unclear(match options.metres {
        true => "a map marks none",
        false => "a map marks none; with --metres, points are X,Y in its frame",
    });
    Ok(Maze {
        frame: if options.metres { Frame::Metres(placement) } else { Frame::Cells },
        backdrop: Some(Arc::new(Backdrop::Grey(greys))),
        notes: notes.into_iter().map(|(topic, finding)| (topic.into(), finding)).collect(),
        ..Maze::new(grid, (ends.clone(), ends), Notation::new(Format::Ros, "#", "."))
    })
}

fn check_mode(settings: &Settings) -> Result<(), Error> {
    let mode = if settings.has("mode") { settings.text("mode")? } else { "trinary" };
    match mode.to_lowercase().as_str() {
        "trinary" => Ok(()),
        "scale" | "raw" => Err(Error::input(
            format!("a map in mode {mode:?} holds graded values, such as speed limits, not walls"),
            "only maps in mode \"trinary\" can be read",
        )),
        _ => Err(settings.refuse("mode", "trinary")),
    }
}
