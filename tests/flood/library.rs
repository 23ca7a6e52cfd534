//! The public interface of `grasshopper::flood`.

use std::cell::Cell;

use grasshopper::flood::Connectivity::{Face, Full};
use grasshopper::flood::{Error, Fill, islands, otsu_threshold};

#[test]
fn a_tolerance_does_not_wrap_around_a_byte() {
    let (mask, region) = Fill::new(&[1, 3], &[0, 0])
        .tolerance(10)
        .mask(&[250_u8, 255, 3])
        .unwrap();
    assert_eq!((mask, region.area()), (vec![true, true, false], 2));
}

#[test]
fn tolerances_hold_at_the_ends_of_their_types() {
    let area = |cells: &[i64], distance| {
        Fill::new(&[3], &[0])
            .tolerance(distance)
            .mask(cells)
            .unwrap()
            .1
            .area()
    };
    assert_eq!(area(&[i64::MIN, -1, 0], i64::MAX), 2);
    assert_eq!(area(&[i64::MAX, 0, i64::MIN], i64::MAX), 2);
    assert_eq!(area(&[i64::MIN; 3], -1), 0);

    let area = |cells: &[f32]| {
        Fill::new(&[3], &[0])
            .tolerance(0.5)
            .mask(cells)
            .unwrap()
            .1
            .area()
    };
    assert_eq!(area(&[1.0, 1.5, 1.75]), 2);
    assert_eq!(area(&[f32::INFINITY, f32::INFINITY, f32::MAX]), 2);
    assert_eq!(area(&[f32::NAN; 3]), 0);
}

#[test]
fn a_small_fill_looks_at_few_cells_of_a_large_grid() {
    thread_local!(static LOOKS: Cell<usize> = const { Cell::new(0) });
    #[derive(Clone)]
    struct Watched(bool);
    impl PartialEq for Watched {
        fn eq(&self, other: &Self) -> bool {
            LOOKS.set(LOOKS.get() + 1);
            self.0 == other.0
        }
    }

    for shape in [
        &[4096, 4096][..],
        &[256, 256, 256],
        &[1 << 23, 2],
        &[1 << 24],
    ] {
        let mut cells = vec![Watched(false); 1 << 24];
        cells[..2].fill(Watched(true));
        LOOKS.set(0);
        let region = Fill::new(shape, &vec![0; shape.len()]).paint(&mut cells, Watched(false));
        assert_eq!(region.unwrap().area(), 2);
        assert!(
            LOOKS.get() <= 3 * 4096,
            "{} looks in {shape:?}",
            LOOKS.get()
        );
    }
}

#[test]
fn a_predicate_may_borrow_and_excludes_the_other_rules() {
    let passable = ["sea", "river"];
    let is_passable = |cell: &&str| passable.contains(cell);
    let mut cells = ["sea", "river", "sand", "sea"];
    let fill = Fill::new(&[4], &[0]).admitting(is_passable);
    assert_eq!(fill.mask(&cells).unwrap().0, [true, true, false, false]);
    assert_eq!(fill.paint(&mut cells, "river").unwrap().area(), 2);
    assert_eq!(cells, ["river", "river", "sand", "sea"]);

    let from = |start| Fill::new(&[4], &[start]);
    let (runs, region) = from(2).admitting(is_passable).runs(&cells).unwrap();
    assert_eq!((runs.len(), region.bounds()), (0, None));
    for fill in [from(0).target("sea"), from(0).border("sand")] {
        let error = fill.admitting(is_passable).mask(&cells).unwrap_err();
        assert_eq!(error, Error::PredicateConflict);
    }
    let error = from(4).admitting(is_passable).mask(&cells).unwrap_err();
    assert!(matches!(error, Error::StartOutside { .. }));
}

#[test]
fn many_dimensions_work() {
    let (shape, mut cells) = ([2; 10], [0; 1024]);
    (cells[0], cells[1023]) = (1, 1);
    for (connectivity, area, count) in [(Face, 1, 2), (Full, 2, 1)] {
        let fill = Fill::new(&shape, &[0; 10]).connectivity(connectivity);
        assert_eq!(fill.mask(&cells).unwrap().1.area(), area);
        assert_eq!(
            islands(&cells, &shape, connectivity, &[0]).unwrap().len(),
            count
        );
    }
}

#[test]
fn bad_calls_are_errors_and_change_nothing() {
    let refusal = |fill: Fill<u8>| {
        let mut cells = [0; 6];
        let error = fill.paint(&mut cells, 1).unwrap_err();
        assert_eq!(
            (cells, fill.mask(&cells).unwrap_err()),
            ([0; 6], error.clone())
        );
        error.to_string()
    };
    for (shape, start, message) in [
        (&[][..], &[][..], "the grid is empty"),
        (&[0, 3], &[0, 0], "the grid is empty"),
        (
            &[2, 2],
            &[0, 0],
            "a shape of 2 × 2 does not match a slice of 6 cells",
        ),
        (
            &[usize::MAX / 2 + 4, 2],
            &[0, 0],
            "does not match a slice of 6 cells",
        ),
        (&[2, 3], &[2, 0], "the start 2,0 is outside the 2 × 3 grid"),
        (&[2, 3], &[0, 3], "the start 0,3 is outside the 2 × 3 grid"),
        (&[2, 3], &[0], "the start 0 is outside the 2 × 3 grid"),
    ] {
        let found = refusal(Fill::new(shape, start));
        assert!(found.ends_with(message), "{found}");
    }
    let bordered = || Fill::new(&[6], &[0]).border(9);
    for fill in [
        bordered().target(0),
        bordered().tolerance(0),
        bordered().border_within(9, 1).target(0),
    ] {
        assert_eq!(refusal(fill), Error::BorderConflict.to_string());
    }
    assert_eq!(refusal(Fill::from_edges(&[])), "the grid is empty");
    assert_eq!(
        refusal(Fill::from_edges(&[2, 3]).also_from(&[1, 3])),
        "the start 1,3 is outside the 2 × 3 grid"
    );
}

#[test]
fn bad_grids_have_no_islands() {
    assert_eq!(islands::<u8>(&[], &[0], Face, &[]), Err(Error::EmptyGrid));
    assert!(matches!(
        islands(&[1], &[2], Face, &[]),
        Err(Error::ShapeMismatch { cells: 1, .. })
    ));
    #[cfg(target_pointer_width = "64")]
    assert_eq!(
        islands(&[(); 1 << 32], &[1 << 32], Face, &[]),
        Err(Error::TooManyCells)
    );
}

#[test]
fn islands_are_found_by_label() {
    let found = islands(&["a", "b", "", "a"], &[4], Face, &[""]).unwrap();
    let value = |label| found.get(label).map(|island| *island.value());
    assert_eq!(
        [0, 1, 2, 3, 4].map(value),
        [None, Some("a"), Some("b"), Some("a"), None]
    );
    assert!(!found.is_empty());
    assert_eq!(found.into_labels(), [1, 2, 0, 3]);
    assert!(islands(&[0], &[1], Face, &[0]).unwrap().is_empty());
}

#[test]
fn islands_can_be_looped_over_and_know_their_shape() {
    let found = islands(&[7, 0, 7, 7, 0, 9], &[1, 6], Face, &[0]).unwrap();
    assert_eq!(found.shape(), [1, 6]);

    let mut areas = Vec::new();
    for island in &found {
        areas.push(island.area());
    }
    assert_eq!(areas, [1, 2, 1]);

    let mut rest = found.iter();
    rest.next();
    let backwards: Vec<_> = rest.clone().rev().map(|island| island.label()).collect();
    assert_eq!(backwards, [3, 2]);
    assert_eq!(rest.len(), 2);
}

#[test]
fn islands_are_equal_whatever_has_been_asked_of_them() {
    let find = |cells: [u8; 4], shape: &[usize]| islands(&cells, shape, Face, &[0]).unwrap();
    let asked = find([1, 1, 0, 0], &[2, 2]);
    let island = asked.get(1).unwrap();
    assert_eq!(
        (island.bounds(), island.centroid()),
        (&[0..1, 0..2][..], &[0.0, 0.5][..])
    );
    assert_eq!(asked, find([1, 1, 0, 0], &[2, 2]));
    assert_ne!(asked, find([2, 2, 0, 0], &[2, 2]));
    assert_ne!(asked, find([1, 1, 0, 0], &[4, 1]));
}

#[test]
fn a_start_that_equals_nothing_adds_nothing() {
    let fill = Fill::new(&[3], &[0]).also_from(&[1]).also_from(&[2]);
    assert_eq!(
        fill.mask(&[f32::NAN, 1.0, f32::NAN]).unwrap().0,
        [false, true, false]
    );
}

#[test]
fn a_threshold_takes_the_whole_range_of_levels() {
    assert_eq!(otsu_threshold([0, 65_534, 40_000, u16::MAX]), 0);
    assert_eq!(otsu_threshold([u16::MAX, 65_534]), 65_534);
    assert_eq!(otsu_threshold([9_u8; 3]), 0);
    assert_eq!(otsu_threshold([0_u8; 0]), 0);
}
