//! Finding the adapters of this computer, and opening one.

use wgpu::DeviceType;

use super::device::{Gpu, failure};
use crate::engine::EngineError;

impl Gpu {
    /// Opens the best adapter without a window. wgpu's `WGPU_BACKEND` narrows the choice.
    pub fn open() -> Option<Self> {
        Self::open_through(backends())
    }

    pub fn open_through(backends: wgpu::Backends) -> Option<Self> {
        let open = |adapter: &wgpu::Adapter| Self::of_adapter(adapter).ok().filter(Self::computes);
        best_first(adapters_of(backends)).iter().find_map(open)
    }

    /// The best that can draw on a surface. A driver may list an adapter and then fail to open it, and
    /// eframe asks only once. So each is tried while there is another to take its place.
    pub fn adapter_for(
        adapters: &[wgpu::Adapter],
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Option<wgpu::Adapter> {
        let mut adapters = best_first(adapters.to_vec());
        adapters
            .retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        let last = adapters.pop()?;
        let opens = |adapter: &wgpu::Adapter| Self::of_adapter(adapter).is_ok();
        Some(adapters.into_iter().find(opens).unwrap_or(last))
    }

    /// Every one that there is. A card comes once for each backend that reaches it.
    pub fn adapters() -> Vec<wgpu::Adapter> {
        adapters_of(backends())
    }

    pub fn of_adapter(adapter: &wgpu::Adapter) -> Result<Self, EngineError> {
        let request = adapter.request_device(&Self::device_descriptor(adapter));
        let (device, queue) = pollster::block_on(request).map_err(failure)?;
        Ok(Self::new(adapter, device, queue))
    }

    /// Asks for the adapter's own limits, since wgpu's defaults are lower, and for no features.
    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor {
            label: Some("Torus Life"),
            required_limits: adapter.limits(),
            ..Default::default()
        }
    }
}

/// In wgpu's own order of preference, which its `WGPU_POWER_PREF` changes.
fn best_first(mut adapters: Vec<wgpu::Adapter>) -> Vec<wgpu::Adapter> {
    let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::IntegratedGpu if saves_power => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::Other => 3,
        DeviceType::VirtualGpu => 4,
        DeviceType::Cpu => 5,
    });
    adapters
}

fn backends() -> wgpu::Backends {
    wgpu::Backends::all().with_env()
}

fn adapters_of(backends: wgpu::Backends) -> Vec<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
    });
    pollster::block_on(instance.enumerate_adapters(backends))
}
