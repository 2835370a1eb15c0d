// Draws for 32 cells at a time, as `src/rule/dice.rs` defines them.

// Depends on the seed and the generation.
@group(1) @binding(1) var<uniform> dice_key: vec4u;

// A comparison of draws with thresholds, from the top bit down.
struct Roll {
    counter: u32,
    // The cells whose bits have been equal so far, and those whose draw has proved the lesser.
    open: u32,
    won: u32,
}

// The finaliser of MurmurHash3.
fn scramble(value: u32) -> u32 {
    var bits = (value ^ (value >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

fn begin_roll(position: u32, uncertain: u32) -> Roll {
    return Roll(scramble(position + dice_key.x) ^ dice_key.y, uncertain, 0u);
}

fn compare_bit(roll: Roll, threshold: u32) -> Roll {
    let draw = scramble(roll.counter);
    return Roll(roll.counter + 0x9e3779b9u, roll.open & ~(draw ^ threshold), roll.won | (roll.open & threshold & ~draw));
}
