// Draws packed cells. Zoomed in, a cell is a whole number of pixels, so its edges are sharp. Zoomed
// out, a pixel is shaded by how many of its cells are alive. A rule may bring colours for its states.

// Whether the target converts to sRGB itself.
override LINEAR_TARGET: bool;

// The ink of a pixel with any live cell, which keeps a lone glider visible among thousands of dead ones.
const FAINTEST: f32 = 0.45;

// The same in a rule's own colours, many of which are dark already.
const FAINTEST_STATE: f32 = 0.6;

// How much stronger every tenth line of the grid is.
const TENTH_LINE: f32 = 2.2;

const GRID: u32 = 1u;
const CHANGES: u32 = 2u;
// `now` has a byte of shade for each square of cells, as `src/plane/shades.rs` draws them.
const SHADES: u32 = 4u;
// Cells are drawn in `colours`. Beside shades, `ages` then has a state for each square.
const STATES: u32 = 8u;
// For a copy of the field beyond a twisted edge, as `Motion` has them.
const SWAPS_AXES: u32 = 16u;
const REVERSES_X: u32 = 32u;
const REVERSES_Y: u32 = 64u;
// The picture is slanted about `pivot`, as `src/look/hexagon.rs` describes, and if its cells are large
// enough they are hexagons.
const SLANTED: u32 = 128u;
const HEXAGONS: u32 = 256u;

const ROW_PITCH: f32 = 0.8660254;

// `Uniforms` in `src/app/view/renderer.rs`.
struct View {
    dead: vec4f,
    alive: vec4f,
    born: vec4f,
    died: vec4f,
    grid: vec4f,
    // The pixel of the target at which the cell `first` begins.
    origin: vec2f,
    first: vec2u,
    size: vec2u,
    pixels_per_cell: f32,
    flags: u32,
    // A fold and a number of planes for `now` and `ages`, and then for `before`. See `TexelLayout` in
    // `src/app/document/worker/uploads.rs`.
    layouts: vec4u,
    // Where in `colours` the numbers of dead cells are counted from, and those of live ones.
    first_colours: vec2u,
    // The cells by which the textures begin after a strong line of the grid.
    grid_phase: vec2u,
    // The pixels that the cells fill, for those that are mirrored.
    extent: vec2f,
    planes: u32,
    padding: u32,
    // The first upright pixel that cells fill, and the one past the last.
    bounds: vec4f,
    pivot: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var now: texture_2d<u32>;
@group(0) @binding(2) var before: texture_2d<u32>;
// For each cell, its age, its heat or its state less one: a bit in each plane.
@group(0) @binding(3) var ages: texture_2d<u32>;
@group(0) @binding(4) var<uniform> colours: array<vec4f, 256>;

// What the fragments branch on reaches them from the vertices. If it were read from the uniform,
// Mesa 22's software Vulkan would compile the shader again for each draw, and never free it.
struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) size: vec2u,
    @location(1) @interpolate(flat, either) pixels_per_cell: f32,
    @location(2) @interpolate(flat, either) flags: u32,
    @location(3) @interpolate(flat, either) layouts: vec4u,
    @location(4) @interpolate(flat, either) planes: u32,
}

var<private> fragment: Fragment;

@vertex
fn cover_viewport(@builtin(vertex_index) corner: u32) -> Fragment {
    let position = vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
    return Fragment(position, view.size, view.pixels_per_cell, view.flags, view.layouts, view.planes);
}

fn has(flag: u32) -> bool {
    return (fragment.flags & flag) != 0u;
}

// At most one copy of the field is in view, so no cell is more than one lap out.
fn wrapped(cell: vec2u) -> vec2u {
    return select(cell, cell - fragment.size, cell >= fragment.size);
}

fn is_tiled(shape: vec2u) -> bool {
    return shape.y != 0u;
}

fn rows_of_tile() -> u32 {
    return min(fragment.size.y, 64u);
}

// The first texel of the tile that a cell is in.
fn tile_of(cell: vec2u, shape: vec2u) -> vec2u {
    let index = (cell.y >> 6u) * ((fragment.size.x + 63u) >> 6u) + (cell.x >> 6u);
    return vec2((index & ((1u << shape.x) - 1u)) * 2u * shape.y, (index >> shape.x) * (rows_of_tile() + 1u));
}

fn texel_of(cell: vec2u, shape: vec2u) -> vec2u {
    if is_tiled(shape) {
        return tile_of(cell, shape) + vec2((cell.x >> 5u) & 1u, cell.y & 63u);
    }
    return vec2(cell.x >> 5u, cell.y);
}

fn is_blank(cells: texture_2d<u32>, cell: vec2u, shape: vec2u) -> bool {
    return is_tiled(shape) && textureLoad(cells, tile_of(cell, shape) + vec2(0u, rows_of_tile()), 0).r == 0u;
}

struct Counts {
    // Those that are alive, were just born, just died, and are fading.
    cells: vec4u,
    // The sums of the numbers of the dead cells, and of the live ones.
    ages: vec2u,
    // With `STATES`, all cells but those in state 0 count as alive, and this adds up their colours.
    colours: vec3f,
}

// From a word of live cells to the same word in a plane of ages.
fn plane_offset(plane: u32) -> vec2u {
    return select(vec2(0u, plane * fragment.size.y), vec2(2u * plane + 2u, 0u), is_tiled(fragment.layouts.xy));
}

// The first and the last cell of a word that are not in state 0 stand for those between them.
fn count_states(counts: ptr<function, Counts>, texel: vec2u, mask: u32) {
    var occupied = textureLoad(now, texel, 0).r & mask;
    for (var plane = 0u; plane < fragment.planes; plane++) {
        occupied |= textureLoad(ages, texel + plane_offset(plane), 0).r & mask;
    }
    if occupied == 0u {
        return;
    }
    let ends = vec2(firstTrailingBit(occupied), firstLeadingBit(occupied));
    // A state is its age plus one.
    var states = vec2(1u);
    for (var plane = 0u; plane < fragment.planes; plane++) {
        let bits = textureLoad(ages, texel + plane_offset(plane), 0).r;
        states += ((vec2(bits) >> ends) & vec2(1u)) << vec2(plane);
    }
    let cells = countOneBits(occupied);
    (*counts).cells.x += cells;
    (*counts).colours += (colours[states.x].rgb + colours[states.y].rgb) * 0.5 * f32(cells);
}

// Adds the cells that `mask` picks from a word, and from those below it in its tile.
fn count(counts: ptr<function, Counts>, cell: vec2u, mask: u32, rows: u32) {
    let here = texel_of(cell, fragment.layouts.xy);
    let earlier = texel_of(cell, fragment.layouts.zw);
    for (var row = vec2(0u); row.y < rows; row.y++) {
        if has(STATES) {
            count_states(counts, here + row, mask);
            continue;
        }
        let alive = textureLoad(now, here + row, 0).r & mask;
        var was = alive;
        if has(CHANGES) {
            was = textureLoad(before, earlier + row, 0).r & mask;
        }
        var fading = 0u;
        for (var plane = 0u; plane < fragment.planes; plane++) {
            let bits = textureLoad(ages, here + row + plane_offset(plane), 0).r & mask;
            fading |= bits & ~alive;
            (*counts).ages += countOneBits(vec2(bits & ~alive, bits & alive)) << vec2(plane);
        }
        (*counts).cells += countOneBits(vec4(alive, alive & ~was, was & ~alive, fading));
    }
}

fn shade(counts: Counts, cells: f32) -> vec3f {
    let part = vec4f(counts.cells) / cells;
    if has(STATES) && counts.cells.x != 0u {
        return mix(view.dead.rgb, counts.colours / f32(counts.cells.x), mix(FAINTEST_STATE, 1.0, sqrt(part.x)));
    }
    let shades = min(view.first_colours + counts.ages / max(counts.cells.wx, vec2(1u)), vec2(255u));
    let faded = mix(view.dead.rgb, colours[shades.x].rgb, part.w);
    let ground = mix(faded, view.died.rgb, part.z);
    if counts.cells.x == 0u {
        return ground;
    }
    return mix(ground, mix(colours[shades.y].rgb, view.born.rgb, part.y / part.x), FAINTEST + (1.0 - FAINTEST) * sqrt(part.x));
}

fn big_cell(pixel: vec2f) -> vec3f {
    let steps = floor((pixel + 0.5) / fragment.pixels_per_cell);
    let cell = wrapped(view.first + vec2u(steps));
    let on_line = pixel + 0.5 - steps * fragment.pixels_per_cell < vec2(1.0);
    if has(GRID) && !has(SLANTED) && any(on_line) {
        let tenth = any(select(vec2(false), (cell + view.grid_phase) % 10u == vec2(0u), on_line));
        return mix(view.dead.rgb, view.grid.rgb, select(1.0, TENTH_LINE, tenth));
    }
    var counts = Counts();
    count(&counts, cell, 1u << (cell.x & 31u), 1u);
    return shade(counts, 1.0);
}

fn many_cells(pixel: vec2f) -> vec3f {
    let start = min(vec2u(pixel / fragment.pixels_per_cell), fragment.size - 1u);
    let end = clamp(vec2u((pixel + 1.0) / fragment.pixels_per_cell), start + 1u, fragment.size);
    var counts = Counts();
    for (var at = start; at.y < end.y;) {
        let cell = wrapped(view.first + at);
        // As far as the end of the pixel, of the word or the tile, or of the field.
        let run = min(end - at, min(vec2(32u, 64u) - (cell & vec2(31u, 63u)), fragment.size - cell));
        if !is_blank(now, cell, fragment.layouts.xy) || (has(CHANGES) && !is_blank(before, cell, fragment.layouts.zw)) {
            count(&counts, cell, (~0u >> (32u - run.x)) << (cell.x & 31u), run.y);
        }
        at = select(vec2(at.x + run.x, at.y), vec2(start.x, at.y + run.y), at.x + run.x == end.x);
    }
    return shade(counts, f32((end.x - start.x) * (end.y - start.y)));
}

fn shaded_square(pixel: vec2f) -> vec3f {
    let square = min(vec2u(pixel / fragment.pixels_per_cell), fragment.size - 1u);
    let byte = textureLoad(now, square, 0).r;
    if byte == 0u {
        return view.dead.rgb;
    }
    if has(STATES) {
        let state = textureLoad(ages, square, 0).r;
        return mix(view.dead.rgb, colours[state].rgb, mix(FAINTEST_STATE, 1.0, f32(byte - 1u) / 254.0));
    }
    return mix(view.dead.rgb, view.alive.rgb, FAINTEST + (1.0 - FAINTEST) * f32(byte - 1u) / 254.0);
}

// Of an upright pixel, counted from `origin`.
fn colour_at(unmoved: vec2f) -> vec3f {
    var pixel = unmoved;
    var extent = view.extent;
    if has(SWAPS_AXES) {
        pixel = pixel.yx;
        extent = extent.yx;
    }
    pixel = max(select(pixel, extent - 1.0 - pixel, vec2(has(REVERSES_X), has(REVERSES_Y))), vec2(0.0));
    if has(SHADES) {
        return shaded_square(pixel);
    }
    if fragment.pixels_per_cell >= 1.0 {
        return big_cell(pixel);
    }
    return many_cells(pixel);
}

// From the target to the upright picture, counted from `origin`.
fn upright(position: vec2f) -> vec2f {
    let way = position - view.pivot;
    let rows = way.y / ROW_PITCH;
    return view.pivot + vec2(way.x + rows / 2.0, rows) - view.origin;
}

// Whether a pixel is less than `reach` outside of those that cells fill.
fn is_filled(pixel: vec2f, reach: f32) -> bool {
    return all(pixel + view.origin + reach >= view.bounds.xy) && all(pixel + view.origin - reach < view.bounds.zw);
}

// The two places in the upright picture whose colours make a pixel of the target.
struct Blend {
    own: vec2f,
    other: vec2f,
    // How much there is of the other, and of a line of the grid.
    share: f32,
    line: f32,
}

// The middles of the hexagon that a pixel is in, and of the next nearest. `cell_at` in
// `src/look/hexagon.rs` is its twin.
fn hexagon_at(pixel: vec2f) -> Blend {
    let side = fragment.pixels_per_cell;
    let first = floor(pixel / side - 0.5);
    var blend = Blend();
    // How many pixels within each it is.
    var depths = vec2(-1e9);
    for (var corner = 0u; corner < 4u; corner++) {
        let middle = (first + vec2(f32(corner & 1u), f32(corner >> 1u)) + 0.5) * side;
        let way = pixel - middle;
        let slanted = abs(vec2(way.x - way.y / 2.0, way.y * ROW_PITCH));
        let depth = side / 2.0 - max(slanted.x, slanted.x / 2.0 + slanted.y * ROW_PITCH);
        if depth > depths.x {
            depths = vec2(depth, depths.x);
            blend.other = blend.own;
            blend.own = middle;
        } else if depth > depths.y {
            depths.y = depth;
            blend.other = middle;
        }
    }
    blend.share = saturate(0.5 - depths.x);
    blend.line = select(0.0, saturate(1.1 - depths.x), has(GRID));
    return blend;
}

// With an alpha of 0 where there is no cell.
fn slanted_colour() -> vec4f {
    let position = fragment.position.xy;
    // Rows are closer together than pixels, and none may fall between two.
    var blend = Blend(upright(position - vec2(0.0, 0.25)), upright(position + vec2(0.0, 0.25)), 0.5, 0.0);
    var reach = 0.0;
    if has(HEXAGONS) {
        blend = hexagon_at(upright(position));
        reach = fragment.pixels_per_cell / 2.0 - 1.0;
    }
    if !is_filled(blend.own, reach) {
        return vec4(0.0);
    }
    var colour = colour_at(floor(blend.own));
    if blend.share > 0.0 && is_filled(blend.other, reach) {
        colour = mix(colour, colour_at(floor(blend.other)), blend.share);
    }
    return vec4(mix(colour, view.grid.rgb, blend.line), 1.0);
}

fn for_target(colour: vec3f) -> vec4f {
    if LINEAR_TARGET {
        return vec4(select(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92, colour < vec3(0.04045)), 1.0);
    }
    return vec4(colour, 1.0);
}

@fragment
fn paint_upright(input: Fragment) -> @location(0) vec4f {
    fragment = input;
    return for_target(colour_at(floor(fragment.position.xy) - view.origin));
}

// A pipeline of its own, since a software adapter pays for a branch that it does not take.
@fragment
fn paint_slanted(input: Fragment) -> @location(0) vec4f {
    fragment = input;
    let colour = slanted_colour();
    if colour.a == 0.0 {
        discard;
    }
    return for_target(colour.rgb);
}
