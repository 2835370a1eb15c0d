//! Where a cell beyond a shifted or twisted edge lies.

use super::*;

/// The ghost cells of a field whose own are A, B, C and so on, row after row.
fn bordered(suffix: &str) -> String {
    let surface = surface(suffix);
    let end = surface.area().end;
    let letter = |x, y| {
        surface.locate(Point::new(x, y)).map_or('0', |cell| {
            char::from(b'A' + (cell.y * end.x + cell.x) as u8)
        })
    };
    let rows = (-1..=end.y).map(|y| String::from_iter((-1..=end.x).map(|x| letter(x, y))));
    Vec::from_iter(rows).join(" ")
}

#[test]
fn edges_join_as_they_do_in_golly() {
    for (suffix, expected) in [
        ("P4,3", "000000 0ABCD0 0EFGH0 0IJKL0 000000"),
        ("T4,3", "LIJKLI DABCDA HEFGHE LIJKLI DABCDA"),
        ("T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB"),
        ("T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE"),
        ("K4*,3", "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD"),
        ("K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI"),
        // Golly shifts a Klein bottle this way. Its manual draws the other.
        ("K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC"),
        ("K3,4*+1", "LJKLJ IABCG FDEFD CGHIA LJKLJ IABCG"),
        ("C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL"),
        ("S3", "AADGC AABCG BDEFH CGHII GCFII"),
    ] {
        assert_eq!(bordered(suffix), expected, "{suffix}");
    }
}

#[test]
fn a_pattern_over_a_twisted_edge_stays_in_one_piece_when_the_field_is_resized() {
    let glider = piece(GLIDER);
    for (suffix, x, y) in [
        ("K40*,30", 5, 29),
        ("K40*,30", 39, 29),
        ("K40,30*", 39, 5),
        ("T40+7,30", 5, 29),
        ("C40,30", 5, 29),
        ("C40,30", 39, 5),
    ] {
        let mut field = Field::empty(surface(suffix));
        field.paste(&glider, Point::new(x, y), Blend::Or);
        let resized = Mosaic::from(&field).resized(torus(60, 60)).unwrap();
        assert_eq!(resized.copy(resized.bounds().unwrap()), glider, "{suffix}");
    }
}

#[test]
fn a_rectangle_that_is_held_by_its_mirror_image_moves_the_other_way() {
    let klein = surface("K40*,30");
    let region = Region {
        corner: Point::new(2, 3),
        size: size(4, 4),
    };
    let moved = |from: Point| {
        let motion = region.seen_at(from, klein)?;
        Some(motion.apply(from + Point::new(5, 1)) - motion.apply(from))
    };
    assert_eq!(moved(Point::new(3, 4)), Some(Point::new(5, 1)));
    assert_eq!(moved(Point::new(43, 4)), Some(Point::new(5, 1)));
    assert_eq!(moved(Point::new(36, 34)), Some(Point::new(-5, 1)));
    assert_eq!(moved(Point::new(3, 34)), None);
}
