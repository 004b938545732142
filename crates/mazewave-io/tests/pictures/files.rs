//! Picture files: their formats, their faults, and real ones.

use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, Rgba, RgbaImage};
use image::{codecs::png::PngEncoder, metadata::Orientation};
use mazewave::{Generator, Grid};
use mazewave_io::{Format, Maze, Options, picture::Backdrop, read};

use crate::{encode, open};

fn maze() -> Grid {
    Generator::new(21, 131).grid().unwrap()
}

fn image() -> DynamicImage {
    let maze = maze();
    let level = |x, y| Luma([if maze.is_wall((y as usize, x as usize)) { 0 } else { 255 }]);
    GrayImage::from_fn(131, 21, level).into()
}

/// The maze at eight pixels a byte, with walls as the given bit.
fn packed(wall: bool) -> Vec<u8> {
    let maze = maze();
    let byte = |index: usize| {
        let is_set = |bit: usize| maze.is_wall((index / 17, index % 17 * 8 + bit)) == wall;
        (0..8).fold(0, |byte, bit| byte << 1 | u8::from(is_set(bit)))
    };
    (0..21 * 17).map(byte).collect()
}

fn one_bit_png(wall: bool, adjust: impl FnOnce(&mut png::Info)) -> Vec<u8> {
    let (mut file, mut info) = (Vec::new(), png::Info::with_size(131, 21));
    info.bit_depth = png::BitDepth::One;
    adjust(&mut info);
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_image_data(&packed(wall)).unwrap();
    writer.finish().unwrap();
    file
}

fn palette_png(wall: bool, colours: [u8; 6], alphas: &[u8]) -> Vec<u8> {
    one_bit_png(wall, |info| {
        info.color_type = png::ColorType::Indexed;
        info.palette = Some(colours.to_vec().into());
        info.trns = (!alphas.is_empty()).then(|| alphas.to_vec().into());
    })
}

fn files() -> Vec<Vec<u8>> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm, WebP};
    let grey = image().into_luma8();
    let digits = grey.iter().map(|&level| if level == 0 { '1' } else { '0' }).collect::<String>();
    let in_alpha =
        |ink| RgbaImage::from_fn(131, 21, |x, y| Rgba([ink, ink, ink, !grey[(x, y)][0]]));
    let mut files = vec![
        [b"P4\n# a maze\n131 21\n", &packed(true)[..]].concat(),
        format!("P1\n131 21\n{digits}").into(),
        [b"P5 131 21 255\n", &grey.as_raw()[..]].concat(),
        one_bit_png(false, |_| {}),
        palette_png(true, [255, 255, 200, 0, 0, 90], &[]),
        palette_png(false, [0, 0, 0, 255, 255, 255], &[]),
        palette_png(true, [0; 6], &[0]),
        encode(image().into_luma16(), Png),
        encode(in_alpha(0), Png),
        encode(in_alpha(255), Png),
    ];
    files
        .extend([Png, Jpeg, Gif, Bmp, WebP, Pnm].map(|format| encode(image().into_rgb8(), format)));
    files
}

fn refusal(file: &[u8]) -> String {
    read(file, &Options { format: Some(Format::Picture), ..Options::default() })
        .unwrap_err()
        .to_string()
}

#[test]
fn every_format_gives_the_same_maze() {
    for (index, file) in files().iter().enumerate() {
        let picture = open(file);
        assert_eq!(*picture.grid, maze(), "{index}");
        assert_eq!((picture.starts.cells, picture.goals.cells), (vec![(0, 1)], vec![(20, 129)]));
    }
}

#[test]
fn text_is_no_picture() {
    for text in ["P1\n#####\n#S.G#", "P1 maze\n0 1\n0 0", "P..#\n#..G", "BM..........#####\n", ""] {
        let read_as = read(text.as_bytes(), &Options::default())
            .map_or_else(|error| error.to_string(), |maze| maze.notation.format.to_string());
        assert!(!read_as.contains("picture"), "{text}: {read_as}");
    }
}

#[test]
fn a_truncated_file_is_refused() {
    for (index, file) in files().iter().enumerate() {
        for length in [1, 9, 20, 30, file.len() / 2, file.len() * 4 / 5] {
            let message = refusal(&file[..length]);
            assert!(length < 20 || message.contains("truncated"), "{index} {length}: {message}");
        }
    }
    assert!(refusal(b"").contains("empty"));
}

#[test]
fn a_header_alone_is_refused() {
    assert!(refusal(b"P4 70000 70000\n").contains("--max-cells"));
    for header in
        ["P4 60000 60000\n", "P4 4000000000 1\n", "P1 1 4000000000\n", "P6 60000 60000 255\n"]
    {
        assert!(refusal(header.as_bytes()).contains("truncated"), "{header}");
    }
    let frame_too_large =
        b"GIF89a\n\0\n\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;";
    assert!(refusal(frame_too_large).contains("limit"));
    assert!(refusal(b"P4 0 5\n").contains("no pixels"));
    for file in files() {
        let error = read(&file[..], &Options { max_cells: 2000, ..Options::default() });
        assert!(error.unwrap_err().to_string().contains("21 by 131"));
    }
}

#[test]
fn exif_orientation_is_honoured() {
    for code in 1..=8 {
        let exif =
            [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[code][..], &[0; 7]].concat();
        let mut upright = image();
        upright.apply_orientation(Orientation::from_exif(code).unwrap());
        let expected = open(&encode(upright, ImageFormat::Png)).grid;

        let mut deep = Vec::new();
        let mut encoder = PngEncoder::new(&mut deep);
        encoder.set_exif_metadata(exif.clone()).unwrap();
        image().write_with_encoder(encoder).unwrap();
        assert_eq!(open(&deep).grid, expected);
        let shallow = one_bit_png(false, |info| info.exif_metadata = Some(exif.into()));
        assert_eq!(open(&shallow).grid, expected);
    }
}

#[test]
fn options_overrule_the_picture() {
    let file = b"P2 3 1 255 0 100 200 ";
    let walls = |threshold, invert| {
        let picture = read(&file[..], &Options { threshold, invert, ..Options::default() });
        picture.unwrap().grid.wall_words(0).next().unwrap()
    };
    assert_eq!([walls(Some(100), false), walls(Some(101), false)], [0b001, 0b011]);
    assert_eq!(walls(Some(101), true), 0b100);
}

#[test]
fn the_backdrop_is_kept_only_where_it_differs_from_the_walls() {
    assert_eq!(open(b"P1 3 3 101 101 101").backdrop, None);
    let with_margin = open(b"P1 5 3 01010 01010 01010");
    assert_eq!(with_margin.grid.open_cells(), 3);
    assert!(
        matches!(with_margin.backdrop.as_deref(), Some(Backdrop::Ink(ink)) if ink.count() == 6)
    );
    assert_eq!(open(b"P2 2 1 255 9 200 ").backdrop, Some(Backdrop::Grey(vec![9, 200]).into()));
}

#[test]
#[ignore = "needs the folder that MAZEWAVE_DATA names"]
fn real_pictures_have_their_known_lengths() {
    let data = std::path::PathBuf::from(std::env::var("MAZEWAVE_DATA").unwrap());
    let table = std::fs::read_to_string(data.join("expected.tsv")).unwrap();
    let rows = Vec::from_iter(table.lines().filter(|row| row.starts_with("images/")));
    assert!(!rows.is_empty());
    for row in rows {
        let [file, arguments, length, tolerance] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}");
        };
        let Maze { grid, starts, goals, .. } = open(&std::fs::read(data.join(file)).unwrap());
        let numbers = arguments.split([' ', ',']).filter_map(|word| word.parse().ok());
        let (starts, goals) = match Vec::from_iter(numbers)[..] {
            [a, b, c, d] => (vec![(a, b)], vec![(c, d)]),
            _ => (starts.cells, goals.cells),
        };
        let Ok(length) = length.parse::<f64>() else {
            assert!(starts.is_empty() && goals.is_empty(), "{row}");
            continue;
        };
        let found = grid.distance(starts, goals).unwrap().unwrap();
        assert!(
            (found - length).abs() <= length * tolerance.parse::<f64>().unwrap(),
            "{row}: {found}"
        );
    }
}
