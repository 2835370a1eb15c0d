// Reduces a generation to its counts and a fingerprint: each invocation adds up its own words, the
// workgroup adds up its invocations, and one of them adds that to the generation's totals.

const TOTALS: u32 = 5u;

// Population, births, deaths, and the two halves of the fingerprint.
@group(1) @binding(0) var<storage, read_write> generation_totals: array<atomic<u32>, TOTALS>;
var<workgroup> group_totals: array<atomic<u32>, TOTALS>;

struct Tally {
    counts: vec3u,
    fingerprint: vec2u,
}

// The fingerprint is a sum over words, so the order of the additions does not matter.
fn tally_word(tally: Tally, position: u32, before: u32, aged: Aged) -> Tally {
    let next = aged.next;
    let counts = countOneBits(vec3(next, next & ~before, before & ~next));
    let low = scramble(next ^ (position * 0x9e3779b9u + aged.digest));
    return Tally(tally.counts + counts, tally.fingerprint + vec2(low, scramble(low + position)));
}

// Every invocation of the workgroup must call this.
fn reduce(tally: Tally, index_in_group: u32) {
    atomicAdd(&group_totals[0], tally.counts.x);
    atomicAdd(&group_totals[1], tally.counts.y);
    atomicAdd(&group_totals[2], tally.counts.z);
    atomicAdd(&group_totals[3], tally.fingerprint.x);
    atomicAdd(&group_totals[4], tally.fingerprint.y);
    workgroupBarrier();
    if index_in_group < TOTALS {
        atomicAdd(&generation_totals[index_in_group], atomicLoad(&group_totals[index_in_group]));
    }
}
