//! `life collide`

use serde_json::json;

use super::*;

#[test]
fn each_outcome_of_a_glider_and_a_block_has_a_file_whose_census_it_is() {
    let folder = Folder::with("block.rle", "2o$2o!");
    folder.write("glider.rle", "bo$2bo$3o!");
    let report = folder.json("collide block.rle glider.rle");
    let outcomes = report["outcomes"].as_array().unwrap();
    let expected = [
        json!({}),
        json!({"xs4_33": 1}),
        json!({"xs6_696": 4}),
        json!({"xs4_33": 6, "xp2_7": 5, "xs8_6996": 2}),
    ];
    assert_eq!(
        Vec::from_iter(outcomes.iter().map(|outcome| outcome["objects"].clone())),
        expected
    );
    for outcome in outcomes {
        folder.write("one.rle", outcome["rle"].as_str().unwrap());
        let census = folder.json("census one.rle");
        assert_eq!(
            [&census["objects"], &census["lifespan"]],
            [&outcome["objects"], &outcome["lifespan"]]
        );
    }
    assert!(folder.life("collide block.rle").contains("4 beehives"));

    let errors = folder.errors("collide glider.rle block.rle", 1);
    assert!(errors.contains("does not move"), "{errors}");
}
