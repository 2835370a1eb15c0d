//! The compute shader, compiled for one field and for each rule that it meets.

use std::collections::HashMap;

use super::wgsl;
use crate::field::{Edges, Surface, planes_for};
use crate::rule::Rule;

/// The rows that one invocation steps. Longer strips reload fewer rows, but are fewer.
const STRIP_ROWS: u32 = 8;
const GROUP_SIZE: u32 = 64;
/// Replaying history goes back and forth between rules, so a few stay compiled.
const KEPT: usize = 32;

pub(super) struct Pipelines {
    device: wgpu::Device,
    surface: Surface,
    pub cells_layout: wgpu::BindGroupLayout,
    pub generation_layout: wgpu::BindGroupLayout,
    compiled: HashMap<(Rule, bool), wgpu::ComputePipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, surface: Surface) -> Self {
        let layout = |label, types: &[wgpu::BindingType]| {
            let visibility = wgpu::ShaderStages::COMPUTE;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
        };
        let view_dimension = wgpu::TextureViewDimension::D2;
        let source = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension,
            multisampled: false,
        };
        let destination = wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: wgpu::TextureFormat::R32Uint,
            view_dimension,
        };
        let [totals, dice_key] =
            [wgpu::BufferBindingType::Storage { read_only: false }, wgpu::BufferBindingType::Uniform]
                .map(|ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: None });
        Self {
            device: device.clone(),
            surface,
            cells_layout: layout("cells", &[source, destination, source, destination]),
            generation_layout: layout("generation", &[totals, dice_key]),
            compiled: HashMap::new(),
        }
    }

    /// The workgroups that cover the field, across and down.
    pub fn workgroups(&self) -> (u32, u32) {
        let size = self.surface.size;
        let groups = (size.words_per_row() as u32 * size.height().div_ceil(STRIP_ROWS)).div_ceil(GROUP_SIZE);
        let down = groups.div_ceil(self.device.limits().max_compute_workgroups_per_dimension);
        (groups.div_ceil(down), down)
    }

    pub fn get(&mut self, rule: &Rule, tallied: bool) -> wgpu::ComputePipeline {
        if let Some(pipeline) = self.compiled.get(&(rule.clone(), tallied)) {
            return pipeline.clone();
        }
        if self.compiled.len() == KEPT {
            self.compiled.clear();
        }
        let pipeline = self.compile(rule, tallied);
        self.compiled.insert((rule.clone(), tallied), pipeline.clone());
        pipeline
    }

    fn compile(&self, rule: &Rule, tallied: bool) -> wgpu::ComputePipeline {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("step"),
            bind_group_layouts: &[Some(&self.cells_layout), Some(&self.generation_layout)],
            immediate_size: 0,
        });
        let constants = [
            ("OLDEST", (rule.states() - 2).into()),
            ("PLANES", planes_for(rule.states()) as f64),
            ("WIDTH", self.surface.size.width().into()),
            ("HEIGHT", self.surface.size.height().into()),
            ("WRAP", (self.surface.edges == Edges::Wrap).into()),
            ("STRIP_ROWS", STRIP_ROWS.into()),
            ("GROUP_SIZE", GROUP_SIZE.into()),
        ];
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("step"),
            layout: Some(&layout),
            module: &self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("step"),
                source: wgpu::ShaderSource::Wgsl(wgsl::source(&rule.circuit()).into()),
            }),
            entry_point: Some(if tallied { "step_and_tally" } else { "step_bare" }),
            compilation_options: wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() },
            cache: None,
        })
    }
}
