//! A maze of several floors, where stairs (`=`) take 5 steps. A state has a small code.

use mazewave::search::Search;

const ROWS: usize = 5;
const COLS: usize = 7;
const FLOORS: [[&[u8; COLS]; ROWS]; 2] = [
    [b"#######", b"#S.#.G#", b"#.##.##", b"#=#..=#", b"#######"],
    [b"#######", b"#.....#", b"#.###.#", b"#=#..=#", b"#######"],
];

/// A floor, a row and a column.
type Place = (usize, usize, usize);

fn symbol((floor, row, col): Place) -> u8 {
    FLOORS[floor][row][col]
}

fn moves(&(floor, row, col): &Place) -> impl Iterator<Item = (Place, u32)> + use<> {
    let beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
    let walks = beside.map(|(row, col)| ((floor, row, col), 1));
    let climb = (symbol((floor, row, col)) == b'=').then_some(((1 - floor, row, col), 5));
    walks.into_iter().filter(|&(place, _)| symbol(place) != b'#').chain(climb)
}

fn main() -> Result<(), mazewave::Error> {
    let code = |&(floor, row, col): &Place| (floor * ROWS + row) * COLS + col;
    let search = Search::dense(FLOORS.len() * ROWS * COLS, code);
    let found = search.cheapest([(0, 1, 1)], moves, |&place| symbol(place) == b'G')?;
    let (places, steps) = found.expect("the stairs lead round the wall");
    println!("{steps} steps: {places:?}");
    assert_eq!(steps, 24);
    Ok(())
}
