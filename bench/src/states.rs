//! State search beside `pathfinding`, with the same code for the moves.

use std::alloc::System;
use std::cell::Cell;

use cap::Cap;
use mazewave::search::Search;

use crate::report::{Table, best_time};

/// Counts the bytes in use.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// Four bits for each place's tile, under the place of the gap.
const SOLVED: u64 = 8 << 36 | 0x0_8765_4321;
/// One of the two positions that take 31 moves, so that nearly all are visited.
const HARDEST: u64 = 7 << 36 | 0x1_0345_2768;

fn slides(&board: &u64) -> impl Iterator<Item = u64> + use<> {
    const BESIDE: [&[u64]; 9] = [
        &[1, 3],
        &[0, 2, 4],
        &[1, 5],
        &[0, 4, 6],
        &[1, 3, 5, 7],
        &[2, 4, 8],
        &[3, 7],
        &[4, 6, 8],
        &[5, 7],
    ];
    let gap = board >> 36;
    BESIDE[gap as usize].iter().map(move |&place| {
        let tile = board >> (4 * place) & 15;
        board ^ tile << (4 * place) ^ tile << (4 * gap) ^ (gap ^ place) << 36
    })
}

/// The board's place among all 9! of them.
fn rank(&board: &u64) -> usize {
    // Four bits for each tile count the lesser ones that are still to come.
    let (mut lesser, mut rank) = (0x8_7654_3210u64, 0);
    for place in 0..8 {
        let shift = (board >> (4 * place) & 15) * 4;
        rank = rank * (9 - place) + (lesser >> shift & 15);
        lesser = lesser.wrapping_sub(0x1_1111_1110 << shift);
    }
    rank as usize
}

const DISCS: u32 = 12;
const ALL_DISCS: u32 = (1 << DISCS) - 1;

/// A bit for each disc on the second peg, under one for each on the third.
fn lifts(&towers: &u32) -> impl Iterator<Item = u32> + use<> {
    let (second, third) = (towers & ALL_DISCS, towers >> DISCS);
    let pegs = [ALL_DISCS ^ second ^ third, second, third];
    // Between two pegs, the only move is that of the smaller top disc.
    [(0, 1, 1), (0, 2, 1 << DISCS), (1, 2, 1 | 1 << DISCS)].into_iter().filter_map(
        move |(a, b, places)| {
            let discs = pegs[a] | pegs[b];
            (discs != 0).then(|| towers ^ ((discs & discs.wrapping_neg()) * places))
        },
    )
}

/// The pegs as the digits of a number in base 3.
fn digits(&towers: &u32) -> usize {
    static TERNARY: [u32; 1 << DISCS] = {
        let (mut table, mut bits) = ([0; 1 << DISCS], 1);
        while bits < table.len() {
            table[bits] = table[bits / 2] * 3 + bits as u32 % 2;
            bits += 1;
        }
        table
    };
    (TERNARY[(towers & ALL_DISCS) as usize] + 2 * TERNARY[(towers >> DISCS & ALL_DISCS) as usize])
        as usize
}

fn compare<S: Copy + Eq + std::hash::Hash, I: Iterator<Item = S>>(
    (start, goal, length): (S, S, usize),
    moves: impl Fn(&S) -> I + Copy,
    (size, code): (usize, impl Fn(&S) -> usize + Copy),
) -> [f64; 8] {
    let (idle, held) = (HEAP.allocated(), Cell::new(0));
    let is_goal = |&state: &S| {
        if state == goal {
            held.set(HEAP.allocated() - idle);
        }
        state == goal
    };
    let measure = |search: &dyn Fn() -> Option<Vec<S>>| {
        let (seconds, path) = best_time(search);
        assert_eq!(path.map(|path| path.len() - 1), Some(length));
        (seconds * 1e3, held.get() as f64 / 1e6)
    };
    let theirs = measure(&|| pathfinding::prelude::bfs(&start, moves, is_goal));
    let hashed = measure(&|| Search::new().path([start], moves, is_goal).unwrap());
    let dense = measure(&|| Search::dense(size, code).path([start], moves, is_goal).unwrap());
    [
        theirs.0,
        hashed.0,
        dense.0,
        theirs.0 / hashed.0,
        theirs.0 / dense.0,
        theirs.1,
        hashed.1,
        dense.1,
    ]
}

pub fn puzzles() {
    let columns = [
        "pathfinding",
        "hashed",
        "dense",
        "× hashed",
        "× dense",
        "its MB",
        "hashed MB",
        "dense MB",
    ];
    let mut table = Table::new("State search: ms, and MB held on reaching the goal", &columns);
    table.row("8-puzzle", &compare((HARDEST, SOLVED, 31), slides, (362_880, rank)));
    let towers = (0, ALL_DISCS << DISCS, ALL_DISCS as usize);
    table.row("Hanoi, 12 discs", &compare(towers, lifts, (3usize.pow(DISCS), digits)));
}
