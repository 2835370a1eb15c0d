// One generation. A texel is 32 cells, the leftmost in bit 0. `src/engine/cpu/kernel.rs` is the twin
// of this file; `src/engine/gpu/wgsl.rs` joins it to the other stages, and writes `next_state`.
//
// An invocation walks down a strip one texel wide, so that each row of three cells is added up
// once and serves the three blocks that it is part of. Invocations are numbered along the rows of
// strips, which leaves none idle whatever the field's width.

override WIDTH: u32;
override HEIGHT: u32;
override WRAP: bool;
override STRIP_ROWS: u32;
override GROUP_SIZE: u32;

@group(0) @binding(0) var source: texture_2d<u32>;
@group(0) @binding(1) var destination: texture_storage_2d<r32uint, write>;

// How a column of texels meets those beside it.
struct Column {
    x: u32,
    west: u32,
    east: u32,
    // The position of the last cell in the texel to the west, and in this one.
    west_end: u32,
    end: u32,
    // 1 if neighbours arrive from that side, 0 at a dead edge.
    from_west: u32,
    from_east: u32,
}

// Each cell of a texel with its left and right neighbours: low + 2 × high of the three are alive.
struct Triple {
    left: u32,
    middle: u32,
    right: u32,
    low: u32,
    high: u32,
}

fn texels_per_row() -> u32 {
    return (WIDTH + 31u) / 32u;
}

fn column_at(x: u32) -> Column {
    let last = texels_per_row() - 1u;
    let last_cell = (WIDTH - 1u) % 32u;
    return Column(
        x,
        select(x - 1u, last, x == 0u),
        select(x + 1u, 0u, x == last),
        select(31u, last_cell, x == 0u),
        select(31u, last_cell, x == last),
        u32(WRAP || x != 0u),
        u32(WRAP || x != last),
    );
}

fn majority(a: u32, b: u32, c: u32) -> u32 {
    return (a & b) | ((a ^ b) & c);
}

// `row` runs from one above the field (0xffffffff) to one below it.
fn triple_at(column: Column, row: u32) -> Triple {
    let y = select(select(row, 0u, row == HEIGHT), HEIGHT - 1u, row > HEIGHT);
    let present = select(0u, ~0u, WRAP || row < HEIGHT);
    let middle = textureLoad(source, vec2(column.x, y), 0).r & present;
    let west = textureLoad(source, vec2(column.west, y), 0).r & present;
    let east = textureLoad(source, vec2(column.east, y), 0).r & present;
    let left = (middle << 1u) | ((west >> column.west_end) & column.from_west);
    let right = (middle >> 1u) | ((east & column.from_east) << column.end);
    return Triple(left, middle, right, left ^ right ^ middle, majority(left, right, middle));
}

fn step_strip(strip: u32, tallied: bool) -> Tally {
    var tally = Tally();
    let top = strip / texels_per_row() * STRIP_ROWS;
    if top >= HEIGHT {
        return tally;
    }
    let column = column_at(strip % texels_per_row());
    var above = triple_at(column, top - 1u);
    var here = triple_at(column, top);
    for (var y = top; y < min(top + STRIP_ROWS, HEIGHT); y++) {
        let below = triple_at(column, y + 1u);
        let position = y * texels_per_row() + column.x;
        let next = next_state(above, here, below, position) & (~0u >> (31u - column.end));
        let aged = age(vec2(column.x, y), here.middle, next);
        textureStore(destination, vec2(column.x, y), vec4(aged.next));
        if tallied {
            tally = tally_word(tally, position, here.middle, aged);
        }
        above = here;
        here = below;
    }
    return tally;
}

// A dispatch is two-dimensional only because one dimension is limited to 65,535 workgroups.
fn strip_of(id: vec3u, groups: vec3u) -> u32 {
    return id.y * groups.x * GROUP_SIZE + id.x;
}

@compute @workgroup_size(GROUP_SIZE)
fn step_bare(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    step_strip(strip_of(id, groups), false);
}

@compute @workgroup_size(GROUP_SIZE)
fn step_and_tally(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) index_in_group: u32,
) {
    reduce(step_strip(strip_of(id, groups), true), index_in_group);
}
