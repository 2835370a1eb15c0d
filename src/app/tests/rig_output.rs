//! What a test can read from the window.

use super::*;

impl Rig {
    pub(super) fn snapshot(&self) -> &Snapshot {
        self.tab().document.snapshot()
    }

    pub(super) fn generation(&self) -> u64 {
        self.snapshot().generation().narrow()
    }

    pub(super) fn population(&self) -> u64 {
        (&self.snapshot().counts.population.0).try_into().unwrap()
    }

    pub(super) fn surface(&self) -> Surface {
        let Space::Field(surface) = self.snapshot().space() else {
            panic!("not on a field")
        };
        surface
    }

    pub(super) fn projection(&self, viewport: Viewport) -> Projection {
        self.tab().view.camera(viewport).projection.clone().unwrap()
    }

    /// The title of the dialog that is open.
    pub(super) fn dialog(&self) -> Option<&'static str> {
        self.harness.state().interface.dialogs.title()
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.harness.state().closing.is_some()
    }

    pub(super) fn field(&self) -> Field {
        self.snapshot().frame.cells.as_ref().unwrap().into()
    }

    pub(super) fn cells(&self) -> Vec<(i64, i64)> {
        live_cells(&self.field())
    }

    /// The cells of the paste that has not landed yet.
    pub(super) fn floating(&self) -> Option<Field> {
        let cells = self.tab().view.paste.as_ref()?.cells.packed()?;
        Some((*cells).clone())
    }

    /// What the rule box shows.
    pub(super) fn rule(&self) -> String {
        self.harness.get_by_label("Rule as text").value().unwrap()
    }

    pub(super) fn history(&self) -> Vec<String> {
        self.snapshot()
            .entries
            .iter()
            .map(|entry| entry.label.to_string())
            .collect()
    }

    pub(super) fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    /// The number beside each of the four names in the Status panel.
    pub(super) fn status(&self) -> [String; 4] {
        let labels = Vec::from_iter(
            self.harness
                .get_all_by_role(egui::Role::Label)
                .filter_map(|label| label.value()),
        );
        ["Generation", "Population", "Births", "Deaths"].map(|name| {
            labels
                .iter()
                .skip_while(|label| *label != name)
                .nth(1)
                .unwrap()
                .clone()
        })
    }
}
