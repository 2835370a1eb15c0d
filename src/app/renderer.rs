//! Draws the field into a panel with `shaders/view.wgsl`.

use egui::{Color32, Painter};
use wgpu::util::DeviceExt;

use super::camera::Projection;
use super::settings::ViewOptions;
use super::theme::Palette;
use super::worker::Textures;
use crate::field::{Point, Surface};

/// The grid shows from this many points to a cell.
const GRID_FROM: f32 = 5.0;

/// `View` in the shader.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Uniforms {
    colours: [[f32; 4]; 6],
    origin: [f32; 2],
    first: [u32; 2],
    size: [u32; 2],
    pixels_per_cell: f32,
    flags: u32,
}

pub(super) struct Renderer {
    device: wgpu::Device,
    pipeline: wgpu::RenderPipeline,
}

impl Renderer {
    pub fn new(device: &wgpu::Device, target: wgpu::TextureFormat) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("../../shaders/view.wgsl"));
        let constants = &[("LINEAR_TARGET", target.is_srgb().into())];
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("view"),
            layout: None,
            vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options.clone(), buffers: &[] },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(target.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { device: device.clone(), pipeline }
    }

    pub fn paint(
        &self,
        painter: &Painter,
        textures: &Textures,
        projection: &Projection,
        options: ViewOptions,
        palette: &Palette,
    ) {
        let Surface { size, .. } = projection.surface;
        let first = projection.surface.locate(projection.first).unwrap_or(Point::ZERO);
        let flags = [
            options.grid && projection.cell_points() >= GRID_FROM,
            options.changes,
            textures.trails.is_some(),
            textures.folded,
        ];
        let died = palette.dead.lerp_to_gamma(palette.deaths, 0.6);
        let trail = palette.dead.lerp_to_gamma(palette.accent, 0.5);
        let uniforms = Uniforms {
            colours: [palette.dead, palette.alive, palette.births, died, trail, palette.grid]
                .map(Color32::to_normalized_gamma_f32),
            origin: projection.origin.map(|pixel| pixel as f32),
            first: [first.x as u32, first.y as u32],
            size: [size.width(), size.height()],
            pixels_per_cell: projection.zoom as f32,
            flags: (0..).zip(flags).map(|(bit, set)| u32::from(set) << bit).sum(),
        };
        let buffer = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("view"),
            contents: bytemuck::bytes_of(&uniforms),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let views = [&textures.now, &textures.before, textures.trails.as_ref().unwrap_or(&textures.now)];
        let resources =
            std::iter::once(buffer.as_entire_binding()).chain(views.map(wgpu::BindingResource::TextureView));
        let entries =
            Vec::from_iter((0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }));
        let layout = &self.pipeline.get_bind_group_layout(0);
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("view"),
            layout,
            entries: &entries,
        });
        painter.add(egui_wgpu::Callback::new_paint_callback(
            projection.area,
            Draw { pipeline: self.pipeline.clone(), bindings },
        ));
    }
}

struct Draw {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl egui_wgpu::CallbackTrait for Draw {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
