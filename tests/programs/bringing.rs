//! Posts with several patterns, and pictures.

use super::*;

#[test]
fn the_first_of_several_patterns_is_taken_with_a_word_and_a_flag_picks_another() {
    let folder = Folder::with(
        "post.txt",
        "One: 2o$2o! Two: x = 3, y = 1, rule = HighLife 3o!",
    );
    let first = folder.try_life("convert post.txt -");
    assert!(text(&first.stdout).ends_with("2o$2o!\n"));
    assert!(text(&first.stderr).contains("There are 2 patterns"));

    let second = folder.try_life("convert post.txt - --pick 2");
    assert!(text(&second.stdout).ends_with("rule = B36/S23\n3o!\n"));
    assert!(second.stderr.is_empty());
    for call in ["run post.txt", "identify post.txt", "census post.txt"] {
        let errors = folder.errors(&format!("{call} --pick 3"), 2);
        assert!(errors.contains("only 2 patterns"), "{errors}");
    }
}

#[test]
fn an_exported_picture_opens_as_the_cells_that_it_shows() {
    let folder = Folder::with("ship.rle", "bo2bo$o$o3bo$4o!");
    folder.life("convert ship.rle ship.png");
    assert!(
        folder
            .life("convert ship.png -")
            .ends_with("bo2bo$o$o3bo$4o!\n")
    );
    let population = |flags: &str| folder.population(&format!("run ship.png -g 0 {flags}"));
    assert!(population("--cell-size 1") > population(""));
    folder.errors("run ship.rle --threshold 9", 2);
}
