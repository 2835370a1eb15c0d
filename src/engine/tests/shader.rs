//! The plans for hardware, forced on whatever adapter there is. No plan may show in the results.

use wgpu::DeviceType::{self, DiscreteGpu, IntegratedGpu};
use wgpu::Limits;

use super::*;
use crate::engine::gpu::Plan;

fn limits(invocations: u32, bytes: u32) -> Limits {
    Limits {
        max_compute_invocations_per_workgroup: invocations,
        max_compute_workgroup_size_x: invocations,
        max_compute_workgroup_storage_size: bytes,
        ..Limits::default()
    }
}

fn plan(adapter: DeviceType, width: u64, height: u64) -> Plan {
    Plan::new(adapter, &limits(1024, 32_768), size(width, height))
}

/// Every shape of tile and every depth. Batches are long, so no clock decides the dispatches.
fn hardware_plans() -> [Plan; 7] {
    [
        plan(DiscreteGpu, 64, 64),
        plan(DiscreteGpu, 800, 600),
        plan(IntegratedGpu, 800, 600),
        Plan::new(DiscreteGpu, &limits(128, 16_384), size(4_096, 4_096)),
        plan(DiscreteGpu, 16_384, 16_384),
        plan(IntegratedGpu, 16_384, 16_384),
        plan(DiscreteGpu, 20_000, 19_000),
    ]
    .map(|plan| Plan {
        least_batch: 10_000,
        ..plan
    })
}

fn start(gpu: &Gpu, plan: Plan, field: &Field) -> GpuEngine {
    let mut engine = GpuEngine::with_plan(gpu, field.surface(), plan).unwrap();
    engine.load(&field.into()).unwrap();
    engine
}

fn soup(width: u64, height: u64, edges: Edges) -> Field {
    Field::soup(
        Surface::new(size(width, height), edges),
        Chance::whole_percent(40),
        width ^ height,
    )
}

/// Runs of lengths around the depth, one after another. Each ends with a single step, so a run one
/// longer than the depth is the first to use all of the halo.
fn check_plan(gpu: &Gpu, plan: Plan, mut field: Field, rule: &Rule, is_tallied: bool) {
    let mut engine = start(gpu, plan, &field);
    let depth = u64::from(plan.tiles.unwrap().depth);
    let mut done = 0;
    for steps in [depth + 1, 1, 3, depth, depth + 2, 2 * depth + 1] {
        let case = format!(
            "{steps} steps of {rule} on {:?} by {plan:?}",
            field.surface()
        );
        let mut tallies = Vec::new();
        engine
            .advance(
                rule,
                DICE.after(done),
                steps,
                is_tallied.then_some(&mut tallies),
            )
            .unwrap();
        let mut expected = Vec::new();
        for _ in 0..steps {
            let (next, counts) = naive::step(&field, rule, DICE.after(done));
            if is_tallied {
                expected.push(counts);
            }
            field = next;
            done += 1;
        }
        assert!(Field::from(&engine.read().unwrap()) == field, "{case}");
        assert_eq!(
            tallies.iter().map(|tally| tally.counts).collect::<Vec<_>>(),
            expected,
            "{case}"
        );
    }
}

#[test]
fn every_hardware_plan_agrees_with_the_naive_stepper_across_its_tiles() {
    let Some(gpu) = gpu() else { return };
    for (plan, edges) in hardware_plans()
        .into_iter()
        .zip([Edges::Wrap, Edges::Dead].into_iter().cycle())
    {
        // Just over one tile each way, so that the last word is narrower than the halo.
        let tiles = plan.tiles.unwrap();
        let width = tiles.core_size()[0] + 5;
        let height = tiles.invocations / tiles.columns * tiles.rows + 1;
        check_plan(
            &gpu,
            plan,
            soup(width.into(), height.into(), edges),
            &Rule::default(),
            true,
        );
    }
}

#[test]
fn leaps_agree_with_the_naive_stepper_on_awkward_sizes() {
    let Some(gpu) = gpu() else { return };
    // Every neighbour of a cell decides its fate, so one wrong cell spreads at full speed and stays.
    let replicator = "B1357/S1357".parse().unwrap();
    let sizes = [
        (1, 1),
        (3, 70),
        (31, 5),
        (96, 32),
        (97, 33),
        (113, 15),
        (191, 1),
    ];
    for (index, (width, height)) in sizes.into_iter().enumerate() {
        for (edges, is_tallied) in [(Edges::Wrap, index % 2 == 0), (Edges::Dead, index % 2 == 1)] {
            // With two words of halo, and with one.
            for plan in [hardware_plans()[0], hardware_plans()[3]] {
                check_plan(
                    &gpu,
                    plan,
                    soup(width, height, edges),
                    &replicator,
                    is_tallied,
                );
            }
        }
    }
}

#[test]
fn every_family_of_rules_agrees_with_the_naive_stepper_under_a_hardware_plan() {
    let Some(gpu) = gpu() else { return };
    // B0 would fill the space beyond a dead edge. The last two take one generation to a dispatch.
    for (rule, edges) in [
        ("B017/S01", Edges::Dead),
        ("B2-a/S12", Edges::Wrap),
        ("B2/S34H", Edges::Wrap),
        ("B3,6@20/S23", Edges::Wrap),
        ("345/2/4", Edges::Dead),
    ] {
        check_plan(
            &gpu,
            hardware_plans()[1],
            soup(107, 101, edges),
            &rule.parse().unwrap(),
            true,
        );
    }
}

#[test]
fn tallies_are_the_same_whichever_kernel_depth_or_batch_gave_them() {
    let Some(gpu) = gpu() else { return };
    let field = soup(107, 101, Edges::Wrap);
    let [smallest, .., shallow, _] = hardware_plans();
    // More dispatches than one batch has slots for, at the least depth.
    let run = |plan| tallies(&mut start(&gpu, plan, &field), &Rule::default(), 1_100);
    let expected = run(plan(DeviceType::Cpu, 107, 101));
    for plan in [
        smallest,
        shallow,
        Plan {
            least_batch: 1,
            ..smallest
        },
    ] {
        assert!(run(plan) == expected, "{plan:?}");
    }
}

/// A frame's textures can only be read by a shader.
pub(super) fn words_in(gpu: &Gpu, texture: &wgpu::Texture) -> Vec<u32> {
    const COPY: &str = "
        @group(0) @binding(0) var cells: texture_2d<u32>;
        @group(0) @binding(1) var<storage, read_write> words: array<u32>;
        @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
            words[id.y * textureDimensions(cells).x + id.x] = textureLoad(cells, id.xy, 0).r;
        }";
    let source = wgpu::ShaderSource::Wgsl(COPY.into());
    let pipeline = gpu
        .device
        .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &gpu
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: None,
                    source,
                }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
    let size = u64::from(4 * texture.width() * texture.height());
    use wgpu::BufferUsages as Usages;
    let [words, read] = [
        Usages::STORAGE | Usages::COPY_SRC,
        Usages::MAP_READ | Usages::COPY_DST,
    ]
    .map(|usage| {
        gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    });
    let view = texture.create_view(&Default::default());
    let resources = [
        wgpu::BindingResource::TextureView(&view),
        words.as_entire_binding(),
    ];
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(
        0,
        &gpu.bind(&pipeline.get_bind_group_layout(0), resources),
        &[],
    );
    pass.dispatch_workgroups(texture.width(), texture.height(), 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&words, 0, &read, 0, size);
    let (sender, mapped) = std::sync::mpsc::channel();
    encoder.map_buffer_on_submit(&read, wgpu::MapMode::Read, .., move |result| {
        sender.send(result).unwrap()
    });
    let submission_index = Some(gpu.queue.submit([encoder.finish()]));
    gpu.device
        .poll(wgpu::PollType::Wait {
            submission_index,
            timeout: None,
        })
        .unwrap();
    mapped.recv().unwrap().unwrap();
    bytemuck::pod_collect_to_vec(&read.get_mapped_range(..).unwrap())
}

#[test]
fn a_frame_after_a_leap_has_this_generation_and_the_one_before() {
    let Some(gpu) = gpu() else { return };
    let mut field = soup(70, 40, Edges::Wrap);
    let rule = Rule::default();
    let mut engine = start(&gpu, hardware_plans()[0], &field);
    let mut previous = field.clone();
    for steps in [0, 32, 33, 0, 2, 64] {
        engine.advance(&rule, DICE, steps, None).unwrap();
        for _ in 0..steps {
            previous = field;
            field = naive::step(&previous, &rule, DICE).0;
        }
        let Ok(Frame::Device { now, before, .. }) = engine.frame() else {
            panic!("the frame is not on the device")
        };
        assert_eq!(
            [words_in(&gpu, &now), words_in(&gpu, &before)],
            [field.words(), previous.words()],
            "{steps}"
        );
    }
}

#[test]
fn tiles_grow_with_the_field_and_lose_depth() {
    let shapes = hardware_plans().map(|plan| {
        plan.tiles
            .map(|tiles| (tiles.invocations * tiles.rows, tiles.depth))
    });
    let expected = [
        (512, 32),
        (1_024, 32),
        (2_048, 32),
        (512, 12),
        (2_048, 12),
        (2_048, 4),
        (2_048, 6),
    ];
    assert_eq!(shapes, expected.map(Some));
}

#[test]
fn a_plan_keeps_within_the_adapters_limits() {
    let shape = |limits| {
        Plan::new(IntegratedGpu, &limits, size(800, 600))
            .tiles
            .map(|t| t.invocations * t.rows)
    };
    assert_eq!(shape(limits(1_024, 8_192)), Some(1_024));
    assert_eq!(shape(limits(128, 32_768)), Some(512));
    assert_eq!(shape(limits(128, 1_024)), None);
}

#[test]
fn software_adapters_and_flat_fields_do_not_leap() {
    assert_eq!(plan(DeviceType::Cpu, 800, 600).tiles, None);
    assert_eq!(plan(DiscreteGpu, 500_000, 2).tiles, None);
}

#[test]
fn a_panic_in_wgpu_is_an_error_that_a_run_can_fall_back_from() {
    let Some(gpu) = gpu() else { return };
    let outcome = gpu.checked::<()>(|| std::panic::panic_any("Parent device is lost".to_owned()));
    assert_eq!(
        outcome,
        Err(EngineError::Gpu("Parent device is lost".to_owned()))
    );
}
