//! What can be shown here of the drivers that users have: their languages, OpenGL, and a faulty one.

use std::sync::{Arc, Mutex};

use naga::back::pipeline_constants::process_overrides;
use naga::back::{glsl, hlsl, msl, spv};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::*;
use crate::engine::gpu::{Agreement, Speeds};
use crate::simulation::{Options, Simulation, Start};

/// Translates a shader to the oldest version of each language that the app's backends need.
fn translate(source: &str) {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .unwrap();
    let names = module
        .overrides
        .iter()
        .filter_map(|(_, constant)| constant.name.clone());
    let constants = names.map(|name| (name, 1.0)).collect();
    let (module, info) = process_overrides(&module, &info, None, &constants).unwrap();

    let options = msl::Options {
        lang_version: (2, 0),
        ..Default::default()
    };
    let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    assert!(metal.entry_point_names.iter().all(Result::is_ok));

    let (options, pipeline) = Default::default();
    let mut text = String::new();
    let direct_x = hlsl::Writer::new(&mut text, &options, &pipeline)
        .write(&module, &info, None)
        .unwrap();
    assert!(direct_x.entry_point_names.iter().all(Result::is_ok));

    assert!(
        !spv::write_vec(&module, &info, &Default::default(), None)
            .unwrap()
            .is_empty()
    );

    for entry in &module.entry_points {
        for version in [glsl::Version::Desktop(430), glsl::Version::new_gles(310)] {
            let options = glsl::Options {
                version,
                ..Default::default()
            };
            let pipeline = glsl::PipelineOptions {
                shader_stage: entry.stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            let writer = glsl::Writer::new(
                &mut text,
                &module,
                &info,
                &options,
                &pipeline,
                Default::default(),
            );
            writer.unwrap().write().unwrap();
        }
    }
}

#[test]
fn every_kind_of_shader_translates_to_metal_hlsl_spir_v_and_glsl() {
    let Some(gpu) = gpu() else { return };
    let sources = Arc::new(Mutex::new(vec![
        include_str!("../../../shaders/view.wgsl").to_owned(),
    ]));
    let seen = sources.clone();
    let gpu = gpu.with_shader_edit(move |source| {
        seen.lock().unwrap().push(source.clone());
        source
    });
    assert_eq!(gpu.agreement(), Ok(Agreement::Agrees));
    // Rules that the self-check lacks, on strips.
    for rule in [
        "B3/S23",
        "B2-a/S12@50",
        "345/2/4",
        "WireWorld",
        "R2,C0,S6-9,B7-8,NC",
    ] {
        let mut engine = GpuEngine::new(&gpu, torus(40, 40)).unwrap();
        engine
            .advance(&rule.parse().unwrap(), DICE, 1, None)
            .unwrap();
    }
    let sources = sources.lock().unwrap();
    assert!(sources.len() >= 14);
    for source in sources.iter() {
        translate(source);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_shaders_agree_with_the_naive_stepper_through_opengl_too() {
    let Some(gpu) = Gpu::open_through(wgpu::Backends::GL) else {
        return skip("an OpenGL adapter");
    };
    assert_eq!(gpu.agreement(), Ok(Agreement::Agrees));
    let engines = [engine_on(gpu.clone())];
    check_against_naive(&engines, any_surface(200, 40), scaled(6));
    states::check_every_family(&engines, 40, scaled(2));
    activity::follow_scripts(&[activity::sleepers(&gpu, 12)], Some(&gpu), scaled(1));
}

/// An adapter that is far faster than the CPU, and whose driver misreads one text in the shaders.
fn faulty(text: &'static str, misread: &'static str) -> Option<Gpu> {
    let gpu = gpu()?.with_shader_edit(move |source| source.replace(text, misread));
    gpu.findings.note(|facts| facts.speeds = Some(FAST));
    Some(gpu)
}

/// The same with no fault.
fn fast_and_sound() -> Option<Gpu> {
    faulty("", "")
}

const FAST: Speeds = Speeds {
    gpu: [1e-9; 2],
    cpu: [1.0; 2],
};

/// A text of one shader, how it is misread, and the first case that shows it.
const FAULTS: [(&str, &str, &str); 6] = [
    ("(ones | here.middle)", "(ones | here.left)", "B3/S23:"),
    (
        "index, last_totals[number][index]",
        "index, 0u",
        "B36/S234w",
    ),
    ("0x9e3779b9u", "0x9e3779b8u", "23/3,6@"),
    (
        "place < 9u; place++) {\n        block",
        "place < 8u; place++) {\n        block",
        "B36/S23:K",
    ),
    ("table[input])", "table[0])", "LifeHistory"),
    ("u32(DIAGONAL)", "0u", "R3,"),
];

#[test]
fn the_self_check_finds_a_fault_in_any_kind_of_shader() {
    for (text, misread, case) in FAULTS {
        let Some(gpu) = faulty(text, misread) else {
            return;
        };
        let Ok(Agreement::Differs(found)) = gpu.agreement() else {
            panic!("{text} is misread unnoticed");
        };
        assert!(found.starts_with(case), "{text} shows under {found}");
    }
}

#[test]
fn a_run_leaves_an_adapter_that_fails_its_self_check_for_the_cpu_and_says_so() {
    let (text, misread, _) = FAULTS[0];
    let Some(gpu) = faulty(text, misread) else {
        return;
    };
    for engine in [EngineChoice::Auto, EngineChoice::Gpu] {
        let start = Start::new(centred(FAVOURITE, Surface::default()), Rule::default());
        let mut simulation =
            Simulation::on_device(start, "", &Options::bare(engine), Some(gpu.clone())).unwrap();
        simulation.advance(80).unwrap();
        assert_eq!(
            (
                simulation.engine_name().key(),
                simulation.counts().population
            ),
            ("cpu", 140)
        );
        let notices = simulation.take_notices();
        assert!(
            notices[0].contains("other cells than the CPU (B3/S23"),
            "{notices:?}"
        );
    }
}

#[test]
fn an_adapter_that_is_being_vetted_is_left_alone_without_a_word() {
    let Some(gpu) = fast_and_sound() else { return };
    let engines = Engines::new(
        EngineChoice::Auto,
        Some(gpu.clone()),
        Vectors::Portable,
        None,
    );
    let cells = Mosaic::empty(Surface::default());
    gpu.set_aside(true);
    let started = engines.start(&cells).unwrap();
    assert_eq!(
        (started.engine.name().key(), started.refusal),
        ("cpu", None)
    );
    assert!(!gpu.is_vetted(false));

    gpu.vet(false);
    assert!(gpu.is_vetted(false));
    gpu.set_aside(false);
    assert_eq!(engines.start(&cells).unwrap().engine.name().key(), "gpu");
}

#[test]
fn only_a_long_replay_beside_a_run_gets_the_gpu_and_only_a_fast_one() {
    let Some(gpu) = fast_and_sound() else { return };
    let slow = Speeds {
        gpu: FAST.cpu,
        cpu: FAST.gpu,
    };
    for (choice, speeds, generations, expected) in [
        (EngineChoice::Auto, FAST, 100_000, "gpu"),
        (EngineChoice::Auto, FAST, 1_000, "cpu"),
        (EngineChoice::Cpu, FAST, 100_000, "cpu"),
        (EngineChoice::Gpu, slow, 100_000, "cpu"),
    ] {
        gpu.findings.note(|facts| {
            facts.speeds = Some(speeds);
            facts.agreement = Some(Agreement::Agrees);
        });
        let engines = Engines::new(choice, Some(gpu.clone()), Vectors::Portable, None);
        let spare = engines
            .start_spare(torus(800, 600), 800 * 600 * generations)
            .unwrap();
        assert_eq!(spare.name().key(), expected, "{choice:?} for {generations}");
    }
}
