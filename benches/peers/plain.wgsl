// The obvious shader for Conway's rule on a torus: one cell to a texel and to an invocation.

@group(0) @binding(0) var source: texture_2d<u32>;
@group(0) @binding(1) var destination: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(8, 8)
fn step_cell(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(source);
    if any(id.xy >= size) {
        return;
    }
    var block = 0u;
    for (var dy = 0u; dy < 3u; dy++) {
        for (var dx = 0u; dx < 3u; dx++) {
            block += textureLoad(source, (id.xy + size + vec2(dx, dy) - 1u) % size, 0).r;
        }
    }
    let alive = textureLoad(source, id.xy, 0).r == 1u;
    textureStore(destination, id.xy, vec4(u32(block == 3u || (block == 4u && alive))));
}
