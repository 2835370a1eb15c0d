//! The GPU engine: a compute shader reads one texture and writes the other, then they swap.

mod device;
mod pipelines;

use self::device::Download;
pub(crate) use self::device::{Gpu, WHAT_TO_INSTALL};
use self::pipelines::Pipelines;
use super::{Counts, Engine, EngineError, EngineName, Frame, Tally};
use crate::field::{Field, Surface};
use crate::rule::Rule;

/// The most generations in one submission.
const MAX_BATCH: u64 = 256;
/// The most cell updates in one submission, so that no driver's watchdog fires.
const MAX_BATCH_CELLS: u64 = 1 << 32;

/// What `shaders/tally.wgsl` adds up for one generation.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Totals {
    population: u32,
    births: u32,
    deaths: u32,
    fingerprint: [u32; 2],
}

pub(super) struct GpuEngine {
    gpu: Gpu,
    surface: Surface,
    pipelines: Pipelines,
    textures: [wgpu::Texture; 2],
    /// Entry n reads texture n and writes the other.
    bindings: [wgpu::BindGroup; 2],
    /// The texture that holds this generation. The other holds the one before, if `stepped`.
    current: usize,
    stepped: bool,
    /// One slot of [`Totals`] for each generation of a batch.
    totals: wgpu::Buffer,
    totals_binding: wgpu::BindGroup,
    slot_bytes: u64,
    /// Two, so that one batch runs while the totals of the last are read.
    downloads: [wgpu::Buffer; 2],
}

impl GpuEngine {
    pub fn new(gpu: &Gpu, surface: Surface) -> Result<Self, EngineError> {
        let limits = gpu.device.limits();
        let (width, height) = (surface.size.words_per_row() as u32, surface.size.height());
        if width.max(height) > limits.max_texture_dimension_2d
            || u64::from(padded_row_bytes(width)) * u64::from(height) > limits.max_buffer_size
        {
            return Err(EngineError::TooLargeForGpu(surface.size));
        }
        gpu.checked(|| {
            let pipelines = Pipelines::new(&gpu.device, surface);
            let bind = |layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource<'_>]| {
                let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
                let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
                gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
            };

            let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC;
            let textures = [(); 2].map(|()| gpu.cell_texture(width, height, wgpu::TextureFormat::R32Uint, usage));
            let views = textures.each_ref().map(|texture| texture.create_view(&Default::default()));
            let bindings = [[0, 1], [1, 0]].map(|order| {
                bind(&pipelines.cells_layout, &order.map(|index| wgpu::BindingResource::TextureView(&views[index])))
            });

            let alignment = u64::from(limits.min_storage_buffer_offset_alignment);
            let slot_bytes = (size_of::<Totals>() as u64).next_multiple_of(alignment);
            let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
            let totals = gpu.buffer("totals", MAX_BATCH * slot_bytes, usage);
            let slot = wgpu::BufferBinding { buffer: &totals, offset: 0, size: wgpu::BufferSize::new(slot_bytes) };
            Ok(Self {
                totals_binding: bind(&pipelines.totals_layout, &[wgpu::BindingResource::Buffer(slot)]),
                downloads: [(); 2].map(|()| gpu.buffer("totals, read", totals.size(), wgpu::BufferUsages::MAP_READ)),
                gpu: gpu.clone(),
                surface,
                pipelines,
                textures,
                bindings,
                current: 0,
                stepped: false,
                totals,
                slot_bytes,
            })
        })
    }

    fn encoder(&self) -> wgpu::CommandEncoder {
        self.gpu.device.create_command_encoder(&Default::default())
    }

    /// Submits `steps` generations. The download is also how their end is awaited, so there is one
    /// even when nothing is tallied.
    fn submit_batch(&mut self, rule: &Rule, steps: u64, tallied: bool, download: usize) -> Download {
        let pipeline = self.pipelines.get(rule.block_table(), tallied);
        let (across, down) = self.pipelines.workgroups();
        let mut encoder = self.encoder();
        encoder.clear_buffer(&self.totals, 0, None);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        for step in 0..steps {
            pass.set_bind_group(0, &self.bindings[self.current], &[]);
            if tallied {
                pass.set_bind_group(1, &self.totals_binding, &[(step * self.slot_bytes) as u32]);
            }
            pass.dispatch_workgroups(across, down, 1);
            self.current ^= 1;
        }
        drop(pass);
        self.stepped = true;
        encoder.copy_buffer_to_buffer(&self.totals, 0, &self.downloads[download], 0, steps * self.slot_bytes);
        self.gpu.download(encoder, &self.downloads[download])
    }

    fn collect(&self, download: Download, steps: u64, tallies: Option<&mut Vec<Tally>>) -> Result<(), EngineError> {
        download.finish(&self.gpu, |bytes| {
            let Some(tallies) = tallies else { return };
            tallies.extend(bytes.chunks(self.slot_bytes as usize).take(steps as usize).map(|slot| {
                let Totals { population, births, deaths, fingerprint } =
                    bytemuck::pod_read_unaligned(&slot[..size_of::<Totals>()]);
                Tally {
                    counts: Counts { population: population.into(), births: births.into(), deaths: deaths.into() },
                    fingerprint: bytemuck::cast(fingerprint),
                }
            }));
        })
    }
}

impl Engine for GpuEngine {
    fn name(&self) -> EngineName {
        EngineName::Gpu { adapter: self.gpu.info.name.clone() }
    }

    fn load(&mut self, field: &Field) -> Result<(), EngineError> {
        self.stepped = false;
        self.gpu.checked(|| {
            self.gpu.write_cells(&self.textures[self.current], field.words());
            Ok(())
        })
    }

    fn read(&mut self) -> Result<Field, EngineError> {
        self.gpu.checked(|| {
            let texture = &self.textures[self.current];
            let row_bytes = padded_row_bytes(texture.width());
            let size = u64::from(row_bytes) * u64::from(texture.height());
            let buffer = self.gpu.buffer("cells, read", size, wgpu::BufferUsages::MAP_READ);
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
            let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            let mut encoder = self.encoder();
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
            let mut field = Field::empty(self.surface);
            self.gpu.download(encoder, &buffer).finish(&self.gpu, |bytes| {
                for (y, padded) in (0..).zip(bytes.chunks(row_bytes as usize)) {
                    let row: &mut [u8] = bytemuck::cast_slice_mut(field.row_mut(y));
                    row.copy_from_slice(&padded[..row.len()]);
                }
            })?;
            Ok(field)
        })
    }

    fn advance(&mut self, rule: &Rule, steps: u64, mut tallies: Option<&mut Vec<Tally>>) -> Result<(), EngineError> {
        let batch = (MAX_BATCH_CELLS / self.surface.size.cells()).min(MAX_BATCH);
        self.gpu.clone().checked(|| {
            let mut in_flight = None;
            for index in 0..steps.div_ceil(batch) {
                let steps = batch.min(steps - index * batch);
                let download = self.submit_batch(rule, steps, tallies.is_some(), index as usize % 2);
                if let Some((download, steps)) = in_flight.replace((download, steps)) {
                    self.collect(download, steps, tallies.as_deref_mut())?;
                }
            }
            in_flight.map_or(Ok(()), |(download, steps)| self.collect(download, steps, tallies))
        })
    }

    fn frame(&mut self) -> Result<Frame, EngineError> {
        self.gpu.checked(|| {
            let mut encoder = self.encoder();
            let [now, before] = [self.current, self.current ^ usize::from(self.stepped)].map(|index| {
                let source = &self.textures[index];
                let copy = self.gpu.cell_texture(
                    source.width(),
                    source.height(),
                    source.format(),
                    wgpu::TextureUsages::empty(),
                );
                encoder.copy_texture_to_texture(source.as_image_copy(), copy.as_image_copy(), source.size());
                copy
            });
            self.gpu.submit(encoder);
            Ok(Frame::Device { now, before })
        })
    }
}

fn padded_row_bytes(texels: u32) -> u32 {
    (texels * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
