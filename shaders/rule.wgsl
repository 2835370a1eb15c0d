// A rule as bitwise logic, 32 cells at a time. `src/engine/cpu/logic.rs` is its twin.
//
// The table is fixed when the pipeline is made, so the compiler folds the tree of selections down
// to the few operations that the rule needs.

// Bit n: a dead (or live) cell whose 3×3 block holds n live cells is alive next.
override IF_DEAD: u32;
override IF_ALIVE: u32;

// The live cells in each 3×3 block, as ones + 2 × (carry + twos) + 4 × fours.
struct Block {
    ones: u32,
    carry: u32,
    twos: u32,
    fours: u32,
}

fn choose(condition: u32, one: u32, zero: u32) -> u32 {
    return (condition & one) | (~condition & zero);
}

fn with_count(count: u32, alive: u32) -> u32 {
    return choose(alive, 0u - ((IF_ALIVE >> count) & 1u), 0u - ((IF_DEAD >> count) & 1u));
}

fn with_pairs(pairs: u32, alive: u32, ones: u32) -> u32 {
    return choose(ones, with_count(2u * pairs + 1u, alive), with_count(2u * pairs, alive));
}

fn next_state(alive: u32, block: Block) -> u32 {
    let two_pairs = with_pairs(2u, alive, block.ones);
    // What follows if carry + twos is 0, 1 or 2.
    let neither = choose(block.fours, two_pairs, with_pairs(0u, alive, block.ones));
    let either = choose(block.fours, with_pairs(3u, alive, block.ones), with_pairs(1u, alive, block.ones));
    let both = choose(block.fours, with_pairs(4u, alive, block.ones), two_pairs);
    return choose(block.carry ^ block.twos, either, choose(block.carry, both, neither));
}
