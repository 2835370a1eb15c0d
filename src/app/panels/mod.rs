//! The panels, one to a file. Each shows the desk's snapshot and puts requests in its tray.

mod census;
mod chart;
mod finder;
mod help;
mod history;
mod library;
mod notes;
mod objects;
mod rule;
mod settings;
mod status;

use super::canvas;
use super::desk::{Desk, View};

/// The names are stored in the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Panel {
    Field,
    ZoomEditor,
    Status,
    Rule,
    Library,
    Notes,
    Chart,
    History,
    Census,
    Finder,
    Help,
    Settings,
}

impl Panel {
    pub const fn title(self) -> &'static str {
        [
            "Field",
            "Zoom editor",
            "Status",
            "Rule",
            "Library",
            "Notes",
            "Chart",
            "History",
            "Census",
            "Finder",
            "Help",
            "Settings",
        ][self as usize]
    }

    /// The panels beside which it is reopened, best first. With none of them open, it floats.
    pub fn company(self) -> &'static [Self] {
        match self {
            Self::Status | Self::Rule | Self::Library | Self::Notes | Self::Census => {
                &[Self::Status, Self::Rule, Self::Library, Self::Notes]
            }
            Self::Finder => &[Self::Field],
            Self::Chart | Self::History => &[Self::Chart, Self::History],
            Self::Field | Self::ZoomEditor | Self::Help | Self::Settings => &[],
        }
    }
}

/// What the panels remember between frames.
#[derive(Default)]
pub(super) struct Panels {
    census: census::CensusPanel,
    chart: chart::Chart,
    finder: finder::FinderPanel,
    help: help::Help,
    history: history::History,
    library: library::Library,
    rule: rule::RuleLab,
}

impl Panels {
    pub fn show(&mut self, panel: Panel, ui: &mut egui::Ui, desk: &mut Desk) {
        match panel {
            Panel::Field => canvas::show(ui, desk, View::Field),
            Panel::ZoomEditor => canvas::show(ui, desk, View::ZoomEditor),
            Panel::Status => status::show(ui, desk),
            Panel::Rule => self.rule.show(ui, desk),
            Panel::Library => self.library.show(ui, desk),
            Panel::Notes => notes::show(ui, desk),
            Panel::Chart => self.chart.show(ui, desk),
            Panel::History => self.history.show(ui, desk),
            Panel::Census => self.census.show(ui, desk),
            Panel::Finder => self.finder.show(ui, desk),
            Panel::Help => self.help.show(ui, desk),
            Panel::Settings => settings::show(ui, desk),
        }
    }
}
