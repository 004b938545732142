//! Measure 4 litres with a jug of 3 and a jug of 5. A state is a pair.

use mazewave::search::Search;

fn main() -> Result<(), mazewave::Error> {
    let moves = |&(small, large): &(u8, u8)| {
        let (into_large, into_small) = (small.min(5 - large), large.min(3 - small));
        [
            (3, large),
            (small, 5),
            (0, large),
            (small, 0),
            (small - into_large, large + into_large),
            (small + into_small, large - into_small),
        ]
    };
    let states = Search::new().path([(0, 0)], moves, |&(_, large)| large == 4)?;
    let states = states.expect("4 litres can be measured");
    println!("{} moves: {states:?}", states.len() - 1);
    assert_eq!(states.len() - 1, 6);
    Ok(())
}
