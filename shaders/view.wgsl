// Draws packed cells. Zoomed in, a cell is a whole number of pixels, so its edges are sharp. Zoomed
// out, a pixel is shaded by how many of its cells are alive.

// Whether the target converts to sRGB itself.
override LINEAR_TARGET: bool;

const GRID: u32 = 1u;
const CHANGES: u32 = 2u;

// `Uniforms` in `src/app/renderer.rs`.
struct View {
    dead: vec4f,
    alive: vec4f,
    born: vec4f,
    died: vec4f,
    // The ends of the ramp for dying cells and trails.
    young: vec4f,
    old: vec4f,
    grid: vec4f,
    // The pixel of the target at which the cell `first` begins.
    origin: vec2f,
    first: vec2u,
    size: vec2u,
    pixels_per_cell: f32,
    flags: u32,
    // Of the cells and of the ages: 0, or the texture has 2^fold words to a row whatever the field has.
    folds: vec2u,
    planes: u32,
    oldest: u32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var now: texture_2d<u32>;
@group(0) @binding(2) var before: texture_2d<u32>;
// For each cell, how long ago it died: one bit in each plane, with the planes one below the other.
@group(0) @binding(3) var ages: texture_2d<u32>;

@vertex
fn cover_viewport(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn has(flag: u32) -> bool {
    return (view.flags & flag) != 0u;
}

// At most one copy of the field is in view, so no cell is more than one lap out.
fn wrapped(cell: vec2u) -> vec2u {
    return select(cell, cell - view.size, cell >= view.size);
}

fn texel_of(cell: vec2u, fold: u32) -> vec2u {
    if fold == 0u {
        return vec2(cell.x >> 5u, cell.y);
    }
    let index = cell.y * ((view.size.x + 31u) >> 5u) + (cell.x >> 5u);
    return vec2(index & ((1u << fold) - 1u), index >> fold);
}

struct Counts {
    // Those that are alive, were just born, just died, and are fading.
    cells: vec4u,
    ages: u32,
}

// Counts the cells of one word that `mask` picks.
fn count(cell: vec2u, mask: u32) -> Counts {
    let texel = texel_of(cell, view.folds.x);
    let alive = textureLoad(now, texel, 0).r & mask;
    var counts = Counts(vec4(countOneBits(alive), 0u, 0u, 0u), 0u);
    if has(CHANGES) {
        let was = textureLoad(before, texel, 0).r & mask;
        counts.cells.y = countOneBits(alive & ~was);
        counts.cells.z = countOneBits(was & ~alive);
    }
    var fading = 0u;
    for (var plane = 0u; plane < view.planes; plane++) {
        let bits = textureLoad(ages, texel_of(cell + vec2(0u, plane * view.size.y), view.folds.y), 0).r & mask;
        fading |= bits;
        counts.ages += countOneBits(bits) << plane;
    }
    counts.cells.w = countOneBits(fading);
    return counts;
}

fn shade(counts: Counts, cells: f32) -> vec3f {
    let part = vec4f(counts.cells) / cells;
    let age = (f32(counts.ages) / f32(max(counts.cells.w, 1u)) - 1.0) / f32(view.oldest);
    let faded = mix(view.dead.rgb, mix(view.young.rgb, view.old.rgb, age), part.w);
    let ground = mix(faded, view.died.rgb, part.z);
    if counts.cells.x == 0u {
        return ground;
    }
    // The floor keeps a lone glider visible among thousands of dead cells.
    return mix(ground, mix(view.alive.rgb, view.born.rgb, part.y / part.x), 0.45 + 0.55 * sqrt(part.x));
}

fn big_cell(pixel: vec2f) -> vec3f {
    let steps = floor((pixel + 0.5) / view.pixels_per_cell);
    let cell = wrapped(view.first + vec2u(steps));
    let colour = shade(count(cell, 1u << (cell.x & 31u)), 1.0);
    let on_line = pixel == steps * view.pixels_per_cell;
    if has(GRID) && any(on_line) {
        let tenth = any(select(vec2(false), cell % 10u == vec2(0u), on_line));
        return mix(view.dead.rgb, view.grid.rgb, select(0.4, 1.0, tenth));
    }
    return colour;
}

fn many_cells(pixel: vec2f) -> vec3f {
    let start = min(vec2u(pixel / view.pixels_per_cell), view.size - 1u);
    let end = clamp(vec2u((pixel + 1.0) / view.pixels_per_cell), start + 1u, view.size);
    var counts = Counts();
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x;) {
            let cell = wrapped(view.first + vec2(x, y));
            // As far as the end of the pixel, of the word or of the row.
            let run = min(end.x - x, min(32u - (cell.x & 31u), view.size.x - cell.x));
            let more = count(cell, (~0u >> (32u - run)) << (cell.x & 31u));
            counts = Counts(counts.cells + more.cells, counts.ages + more.ages);
            x += run;
        }
    }
    return shade(counts, f32((end.x - start.x) * (end.y - start.y)));
}

@fragment
fn paint(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = max(floor(position.xy) - view.origin, vec2(0.0));
    var colour: vec3f;
    if view.pixels_per_cell >= 1.0 {
        colour = big_cell(pixel);
    } else {
        colour = many_cells(pixel);
    }
    if LINEAR_TARGET {
        colour = select(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92, colour < vec3(0.04045));
    }
    return vec4(colour, 1.0);
}
