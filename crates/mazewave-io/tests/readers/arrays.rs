use mazewave_io::read;

use super::*;

fn npy(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn every_dtype_and_order_gives_the_same_walls() {
    let ones: [(&str, &[u8]); 10] = [
        ("|b1", &[1]),
        ("|u1", &[1]),
        ("<i2", &[1, 0]),
        (">u4", &[0, 0, 0, 1]),
        ("<i8", &1i64.to_le_bytes()),
        ("<f2", &[0, 0x3c]),
        (">f4", &1f32.to_be_bytes()),
        ("<f8", &1f64.to_le_bytes()),
        (">c8", &[0x3f, 0x80, 0, 0, 0, 0, 0, 0]),
        ("<c16", &u128::from(1f64.to_bits()).to_le_bytes()),
    ];
    for (dtype, one) in ones {
        for (fortran, cells) in [(false, [0, 0, 1, 1, 0, 0]), (true, [0, 1, 0, 0, 1, 0])] {
            let data = cells.map(|cell| one.iter().map(|byte| byte * cell).collect::<Vec<_>>());
            let file = npy(&format!("'{dtype}'"), fortran, "(2, 3)", &data.concat());
            let maze = read(&file[..], &Options::default()).unwrap();
            assert_eq!(solved(&maze), "* * 1\n1 * *\n", "{dtype} {fortran}");
        }
    }
}

#[test]
fn numbers_are_costs_only_when_asked() {
    let file = npy(
        "'<f4'",
        true,
        "(2, 2)",
        &[1.0, f32::INFINITY, 2.5, 4.0].map(f32::to_le_bytes).concat(),
    );
    let maze = read(&file[..], &Options { costs: true, ..Options::default() }).unwrap();
    assert!(maze.grid.is_wall((1, 0)));
    assert_eq!(length(&maze), Some(6.5));
    assert_refused(read(&file[..], &Options::default()), "cell (1, 0) holds inf");
}

#[test]
fn false_headers_are_refused() {
    for costs in [false, true] {
        for (file, expected) in [
            (npy("'|u1'", false, "(60000, 60000)", &[1; 99]), "cut short"),
            (npy("'|u1'", false, "(99999999999, 99999999999)", &[]), "--max-cells"),
            (npy("'|u1'", false, "(2, 2, 2)", &[0; 8]), "[2, 2, 2]"),
            (npy("'|u1'", false, "(0, 2)", &[]), "at least one row"),
            (npy("'|u1'", false, "(-1, 2)", &[]), "no header"),
            (npy("'|O'", false, "(1, 1)", &[0; 8]), "dtype \"|O\""),
            (npy("[('a', '<i4')]", false, "(1, 1)", &[0; 4]), "structured"),
            (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "no header"),
            (b"\x93NUMPY".to_vec(), "cut short"),
        ] {
            assert_refused(read(&file[..], &Options { costs, ..Options::default() }), expected);
        }
    }
}
