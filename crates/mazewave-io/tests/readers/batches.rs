use mazewave_io::Pairs;

use super::*;

fn answer(queries: &str) -> Result<String, Error> {
    let maze = maze("0 0 0\n1 1 0", &Options::default());
    let pairs = Pairs::read(queries.as_bytes(), false)?;
    let answers = maze.distances(&pairs, &Query::default(), None)?;
    Ok(written(|out| pairs.write(out, &maze, &answers)))
}

#[test]
fn every_spelling_gives_the_same_table() {
    for queries in [
        "start_row,start_col,goal_row,goal_col\n0,0,1,2\n0,1,1,0\n",
        "0,0,1,2\n0,1,1,0",
        "0  0 1 2\n0 1  1 0",
        "\u{feff}Routes\r\n\r\nStart Row;Start Col;Goal Row;Goal Col;\r\n0;0;1.0;2;\r\n;;;;\r\n0; 1;1;0;\r\n",
        "name,goal_col,goal_row,start_col,start_row\n\"a,\nb\",2,1,0,0\nc,0,1,1,\"0\"",
        "version 1\n0\tmy room.map\t3\t2\t0\t0\t2\t1\t3\n\n0 a.map 3 2 1 0 0 1 0\n",
    ] {
        let expected = "start_row,start_col,goal_row,goal_col,length\n0,0,1,2,3\n0,1,1,0,inf\n";
        assert_eq!(answer(queries).unwrap(), expected, "{queries:?}");
    }
}

#[test]
fn a_bad_row_names_its_line() {
    for (queries, expected) in [
        ("Routes\n0,0,1,2\n\n0,0,x,2", "line 4, column 1: goal_row is \"x\""),
        ("0,0,1,2\n0,0,1", "line 2, column 1: goal_col is \"\""),
        ("0,0,1,2\n7,0,0,1,2", "line 2, column 1: this row has 5 fields"),
        ("0,0,1,2\n0,0,2,1\n", "line 2, column 1: cell (2, 1) is outside"),
        ("0,0,1,2\n0,0,-1,1\n", "line 2, column 1: cell (-1, 1) is outside"),
        ("0,0,1,2\n0,0,0.5,1\n", "whole numbers"),
        ("start_x,start_y,goal_x,goal_y\n0,0,1,2", "column named start_row"),
        ("version 1\n0 a.map 3 2 0 0 2 1", "line 2, column 1: this line has 8 fields"),
        ("version 1\n0 a.map 2 3 0 0 1 1 2", "2 wide and 3 high"),
        ("", "no queries"),
    ] {
        assert_refused(answer(queries), expected);
    }
}

#[test]
fn published_lengths_are_rounded() {
    let scenarios = "version 1\n0 a.map 3 2 0 0 1 1 1.41\n0 a.map 3 2 0 0 1 1 0";
    let [found, cut_off] = Pairs::read(scenarios.as_bytes(), false).unwrap().pairs[..] else {
        panic!()
    };
    assert!(!found.contradicts(2f64.sqrt()) && found.contradicts(1.42));
    assert!(found.contradicts(f64::INFINITY) && !cut_off.contradicts(f64::INFINITY));
    assert!(cut_off.contradicts(2.0));
}
