use proptest::prelude::*;

use super::{Search, Store};
use crate::Error;
use crate::testing::seeded;

type Edges = [(usize, usize, u64)];

/// Bellman and Ford's algorithm.
fn reference(
    size: usize,
    edges: &Edges,
    starts: &[usize],
    weight: fn(u64) -> u64,
) -> Vec<Option<u64>> {
    let mut best = Vec::from_iter((0..size).map(|state| starts.contains(&state).then_some(0)));
    for &(from, to, cost) in (0..size).flat_map(|_| edges) {
        best[to] = best[from].map(|sum| sum + weight(cost)).into_iter().chain(best[to]).min();
    }
    best
}

fn check(
    search: Search<impl Store<usize>>,
    size: usize,
    edges: &Edges,
    starts: &[usize],
    goals: &[usize],
) {
    let out = |&from: &usize| {
        edges.iter().filter(move |edge| edge.0 == from).map(|edge| (edge.1, edge.2))
    };
    let forward = |from: &usize| out(from).map(|(to, _)| to);
    let backward = |&to: &usize| edges.iter().filter(move |edge| edge.1 == to).map(|edge| edge.0);
    let walk = |path: &[usize], weight: fn(u64) -> u64| {
        assert!(starts.contains(&path[0]) && goals.contains(&path[path.len() - 1]));
        let step = |pair: &[usize]| {
            out(&pair[0]).filter(|step| step.0 == pair[1]).map(|step| weight(step.1)).min()
        };
        path.windows(2).map(|pair| step(pair).expect("a legal move")).sum::<u64>()
    };
    let nearest =
        |distances: &[Option<u64>]| goals.iter().filter_map(|&goal| distances[goal]).min();
    let (steps, costs) =
        (reference(size, edges, starts, |_| 1), reference(size, edges, starts, |cost| cost));
    let is_goal = |state: &usize| goals.contains(state);

    let one_ended = search.path(starts.to_vec(), forward, is_goal).unwrap();
    let two_ended =
        search.path_between(starts.to_vec(), goals.to_vec(), forward, backward).unwrap();
    for path in [one_ended, two_ended] {
        assert_eq!(path.map(|path| walk(&path, |_| 1)), nearest(&steps));
    }
    let cheapest = search.cheapest(starts.to_vec(), out, is_goal).unwrap();
    assert_eq!(
        cheapest.map(|(path, cost)| (walk(&path, |cost| cost), cost)),
        nearest(&costs).map(|cost| (cost, cost))
    );
    let mut found = vec![None; size];
    for (state, distance) in search.distances(starts.to_vec(), forward).unwrap() {
        assert_eq!(found[state].replace(u64::from(distance)), None);
    }
    assert_eq!(found, steps);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn both_stores_agree_with_the_reference(
        edges in prop::collection::vec((0..150usize, 0..150usize, 0..9u64), 0..400),
        starts in prop::collection::vec(0..150usize, 0..4),
        goals in prop::collection::vec(0..150usize, 0..4),
    ) {
        check(Search::new(), 150, &edges, &starts, &goals);
        check(Search::dense(150, |&state: &usize| state), 150, &edges, &starts, &goals);
    }
}

#[test]
fn hanoi_takes_one_less_than_a_power_of_two() {
    let moves = |pegs: &Vec<usize>| {
        let top = |peg| pegs.iter().position(|&other| other == peg).unwrap_or(usize::MAX);
        let allowed =
            (0..9).map(|pair| (pair / 3, pair % 3)).filter(|&(from, to)| top(from) < top(to));
        Vec::from_iter(allowed.map(|(from, to)| {
            let mut next = pegs.clone();
            next[top(from)] = to;
            next
        }))
    };
    for discs in 0..10 {
        let path = Search::new().path([vec![0; discs]], moves, |pegs| *pegs == vec![2; discs]);
        assert_eq!(path.unwrap().unwrap().len() - 1, (1 << discs) - 1);
    }
}

#[test]
fn running_out_is_never_no_path() {
    let (search, next) = (Search::new().max_states(10), |&n: &u32| [n + 1]);
    let spent = Error::TooManyStates { budget: 10 };
    assert_eq!(search.path([0], next, |&n| n == 9).unwrap().unwrap().len(), 10);
    assert_eq!(search.path([0], next, |&n| n == 10).unwrap_err(), spent);
    assert_eq!(search.distances([0], next).unwrap_err(), spent);
    assert_eq!(search.path_between([0], [99], next, |&n| [n - 1]).unwrap_err(), spent);
    assert_eq!(search.cheapest([0], |&n| [(n + 1, 1)], |_| false).unwrap_err(), spent);
    assert_eq!(search.path([0], |&n: &u32| [(n + 1) % 10], |_| false), Ok(None));
}

#[test]
fn bad_costs_and_codes_are_errors() {
    for cost in [-1.0, f64::NAN, f64::MAX] {
        assert!(matches!(
            Search::new().cheapest([0], |&n| [(n + 1, cost)], |&n| n == 3),
            Err(Error::Invalid(_))
        ));
    }
    assert!(Search::dense(3, |&n: &usize| n).distances([0], |&n| [n + 1]).is_err());
}
