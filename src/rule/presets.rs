//! Rules that have names.

use super::Rule;

pub(crate) struct Preset {
    pub name: &'static str,
    /// In canonical form.
    pub rule: &'static str,
}

pub(crate) const PRESETS: &[Preset] = &[
    Preset { name: "Conway's Life", rule: "B3/S23" },
    Preset { name: "HighLife", rule: "B36/S23" },
    Preset { name: "Day & Night", rule: "B3678/S34678" },
    Preset { name: "Seeds", rule: "B2/S" },
    Preset { name: "Maze", rule: "B3/S12345" },
    Preset { name: "Coral", rule: "B3/S45678" },
    Preset { name: "Diamoeba", rule: "B35678/S5678" },
    Preset { name: "Anneal", rule: "B4678/S35678" },
    Preset { name: "Replicator", rule: "B1357/S1357" },
    Preset { name: "Life without death", rule: "B3/S012345678" },
];

impl Rule {
    pub(crate) fn name(&self) -> Option<&'static str> {
        let text = self.to_string();
        PRESETS.iter().find(|preset| preset.rule == text).map(|preset| preset.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_is_a_rule_that_knows_its_name() {
        for preset in PRESETS {
            assert_eq!(preset.rule.parse::<Rule>().unwrap().name(), Some(preset.name));
        }
    }
}
