//! Messages name the command's options. Python's users should read their own keywords.

use mazewave_io::Problem;

/// An option's text, and what stands for it. Of two that begin alike, the longer comes first.
const KEYWORDS: &[(&str, &str)] = &[
    ("--from ROW,COL", "start=(row, col)"),
    ("--from X,Y", "start=(x, y)"),
    ("--to ROW,COL", "goal=(row, col)"),
    ("--to X,Y", "goal=(x, y)"),
    ("--break-walls", "break_walls="),
    ("--corners ", "corners="),
    ("--costs", "costs=True"),
    ("--format", "format="),
    ("--from", "start="),
    ("--goal-char", "goal_char="),
    ("--invert", "invert=True"),
    ("--keys", "keys=True"),
    ("--margin", "margin="),
    ("--max-cells", "max_cells="),
    ("--max-states", "max_states="),
    ("--metres", "metres=True"),
    ("--moves ", "moves="),
    ("--open-chars", "open_chars="),
    ("--radius", "radius="),
    ("--start-char", "start_char="),
    ("--threshold", "threshold="),
    ("--unknown", "unknown="),
    ("--wall-chars", "wall_chars="),
];

pub fn in_python(problem: Problem) -> String {
    let reword =
        |text: String| KEYWORDS.iter().fold(text, |text, (from, to)| text.replace(from, to));
    Problem { message: reword(problem.message), help: reword(problem.help), ..problem }.to_string()
}
