//! Every position of the 8-puzzle, and a solution of the hardest. A state is a whole board.

use mazewave::search::Search;

/// The tiles row by row, with 0 for the gap.
type Board = [u8; 9];

const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];

fn slides(&board: &Board) -> impl Iterator<Item = Board> + use<> {
    let gap = board.iter().position(|&tile| tile == 0).expect("a board has a gap");
    let is_beside =
        move |&place: &usize| (place / 3).abs_diff(gap / 3) + (place % 3).abs_diff(gap % 3) == 1;
    (0..9).filter(is_beside).map(move |place| {
        let mut next = board;
        next.swap(gap, place);
        next
    })
}

fn main() -> Result<(), mazewave::Error> {
    let reached = Search::new().distances([SOLVED], slides)?;
    let (hardest, moves) = reached[reached.len() - 1];
    println!("{} positions; {hardest:?} takes {moves} moves", reached.len());
    assert_eq!((reached.len(), moves), (181_440, 31));

    // A slide can be undone, so the same function leads forward and back.
    let solution = Search::new().path_between([hardest], [SOLVED], slides, slides)?;
    assert_eq!(solution.map(|boards| boards.len() - 1), Some(31));
    Ok(())
}
