//! The characters that draw walls, and the spacing of the rooms between them.

use std::{cmp::Reverse, collections::BTreeMap};

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Across,
    Upright,
    /// Where walls meet or end.
    Post,
}

impl Stroke {
    pub fn of(c: char) -> Option<Self> {
        match c {
            '-' | '=' | '─' | '━' | '═' | '┄' | '╌' => Some(Self::Across),
            '|' | '│' | '┃' | '║' | '┆' | '╎' => Some(Self::Upright),
            '+' | 'o' | '\u{2500}'..='\u{257f}' => Some(Self::Post),
            _ => None,
        }
    }
}

/// The `(row, col)` step that an arrow points along.
pub fn arrow(c: char) -> Option<(isize, isize)> {
    let arrows = [(">→⇒⇨▶►", (0, 1)), ("<←⇐⇦◀◄", (0, -1)), ("vV↓⇓⇩▼", (1, 0)), ("^↑⇑⇧▲", (-1, 0))];
    arrows.into_iter().find(|(shapes, _)| shapes.contains(c)).map(|(_, step)| step)
}

/// Whether a line is the top of a drawing, a marker or a typo allowed. An underline is not.
pub fn is_top_wall(text: &str) -> bool {
    let count = |kind| text.chars().filter(|&c| Stroke::of(c) == Some(kind)).count();
    let (across, joints) = (count(Stroke::Across), count(Stroke::Post) + count(Stroke::Upright));
    let marks = text.chars().filter(|c| !c.is_whitespace()).count();
    let others = marks - across - joints;
    // The `o` of a word is no post.
    let is_word = |word: &str| word.len() > 1 && word.contains('o');
    match across {
        _ if text.split(|c: char| !c.is_alphabetic()).any(is_word) => false,
        0 => joints > 1 && others == 0 && text.trim().contains(' '),
        _ => joints > 0 && 2 * others < across + joints,
    }
}

/// The characters from one wall to the next, in lines without their indent. Most of the drawing
/// decides, so that a slip is reported where it is and does not halve every room.
pub fn pitch(lines: &[&str], width: usize) -> usize {
    let mut spacings = BTreeMap::<usize, usize>::new();
    for line in lines.iter().step_by(2) {
        let posts: Vec<_> = columns(line, |c| matches!(c, '+' | 'o')).collect();
        posts.windows(2).for_each(|pair| *spacings.entry(pair[1] - pair[0]).or_default() += 1);
    }
    let commonest = spacings.into_iter().max_by_key(|&(spacing, count)| (count, Reverse(spacing)));
    if let Some((spacing, _)) = commonest {
        return spacing.max(2);
    }
    // Box-drawing characters show only the posts that walls touch.
    let is_joint = |c| Stroke::of(c).is_some_and(|stroke| stroke != Stroke::Across);
    let joints = || lines.iter().flat_map(|line| columns(line, is_joint));
    let fits = |&pitch: &usize| {
        let astray = joints().filter(|column| !column.is_multiple_of(pitch)).count();
        width > pitch + 1 && 10 * astray < joints().count()
    };
    // A drawing that could be one room wide is, only if no narrower rooms fit it.
    let widest = [4, 3, 2].into_iter().find(fits);
    widest.unwrap_or(if width <= 5 { width.saturating_sub(1).max(2) } else { 2 })
}

fn columns(line: &str, is_wanted: impl Fn(char) -> bool) -> impl Iterator<Item = usize> {
    line.chars().enumerate().filter(move |&(_, c)| is_wanted(c)).map(|(column, _)| column)
}
