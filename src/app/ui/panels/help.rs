//! The rules on a board to try them on, the tools, and the keys.

use egui::{Grid, Label, Rect, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::app::command::{Command, MENUS, Spec};
use crate::app::ui::State;
use crate::app::ui::widgets::{choices, icon_text};
use crate::app::view::{Palette, can_mark, paint_next};
use crate::engine::{EngineChoice, EngineError};
use crate::field::{Blend, Edges, Field, Point, Region, Run, Size};
use crate::library::CLASSICS;
use crate::look::Look;
use crate::rule::{Kind, RangeRule, Rule};
use crate::simulation::{Options, Simulation, Start};

const BOARD: Size = Size::constant(13, 7);
const EXAMPLES: [&str; 4] = ["Blinker", "Block", "Glider", "R-pentomino"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum HelpPage {
    #[default]
    Rules,
    Tools,
    Keys,
}

pub struct HelpPanel {
    page: HelpPage,
    board: Field,
    generation: u64,
}

impl Default for HelpPanel {
    fn default() -> Self {
        Self {
            page: HelpPage::default(),
            board: example(EXAMPLES[0]),
            generation: 0,
        }
    }
}

fn example(name: &str) -> Field {
    let mut board = Field::new(BOARD, Edges::Wrap);
    if let Some(classic) = CLASSICS.iter().find(|classic| classic.name == name) {
        board.paste(
            &classic.cells,
            Region::around(Point::middle_of(BOARD), classic.cells.size()).corner,
            Blend::Or,
        );
    }
    board
}

impl HelpPanel {
    pub fn show(&mut self, ui: &mut Ui, state: &State<'_>) {
        choices(
            ui,
            &mut self.page,
            &[
                (HelpPage::Rules, "The rules"),
                (HelpPage::Tools, "The tools"),
                (HelpPage::Keys, "The keys"),
            ],
        );
        ui.separator();
        ScrollArea::vertical()
            .id_salt(self.page as u8)
            .auto_shrink(false)
            .show(ui, |ui| match self.page {
                HelpPage::Rules => self.rules(ui, state.document.rule(), &state.look()),
                HelpPage::Tools => tools(ui),
                HelpPage::Keys => keys(ui),
            });
    }

    fn rules(&mut self, ui: &mut Ui, rule: &Rule, look: &Look) {
        self.board.limit_states(rule.states());
        ui.label(introduction(rule));
        ui.label(RichText::new(format!("{rule}:  {}", rule.in_words())).strong());
        let the_rest = if rule.table().is_some() {
            ""
        } else {
            "Any other cell is dead in the next generation. "
        };
        ui.label(format!(
            "{the_rest}The top edge meets the bottom and the left meets the right, so this board \
             is a torus."
        ));
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            if ui.button("Step the board").clicked()
                && let Ok(next) = self.next_board(rule)
            {
                self.board = next;
                self.generation += 1;
            }
            ui.weak("or start from");
            for name in EXAMPLES {
                if ui.small_button(name).clicked() {
                    self.board = example(name);
                    self.generation = 0;
                }
            }
        });
        let explanation = self.board(ui, rule, look);
        ui.label(format!("Generation {}  ·  {explanation}", self.generation));
        let palette = Palette::of(ui.visuals());
        ui.horizontal_wrapped(|ui| {
            if !can_mark(rule, BOARD.cells()) {
                ui.label("This rule reaches too far to mark every cell.");
                return;
            }
            if rule.colours().is_some() {
                ui.label(
                    "A cell that is about to change has a dot in the colour of its next state.",
                );
                return;
            }
            ui.label(RichText::new("A dot is about to be born.").color(palette.births));
            ui.label(RichText::new("A cross is about to die.").color(palette.deaths));
            if rule.has_chance() {
                ui.label("A ring or half a cross is left to chance.");
            }
        });
        ui.weak("View → Show what happens next puts the same marks in the zoom editor.");
    }

    fn next_board(&self, rule: &Rule) -> Result<Field, EngineError> {
        let start = Start {
            generation: self.generation,
            ..Start::new(self.board.clone(), rule.clone())
        };
        let mut simulation = Simulation::new(start, &Options::bare(EngineChoice::Cpu))?;
        simulation.advance(1)?;
        simulation.field()
    }

    /// Returns what to say of the cell under the pointer.
    fn board(&mut self, ui: &mut Ui, rule: &Rule, look: &Look) -> String {
        let side = (ui.available_width() / BOARD.width() as f32)
            .floor()
            .clamp(8.0, 28.0);
        let (rect, response) = ui.allocate_exact_size(
            vec2(BOARD.width() as f32, BOARD.height() as f32) * side,
            Sense::CLICK,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Practice board"));
        let hovered = response
            .hover_pos()
            .map(|pos| (pos - rect.min) / side)
            .map(|at| Point::new(at.x as i64, at.y as i64));
        if response.clicked()
            && let Some(cell) = hovered
        {
            let state = self.board.state(cell.x, cell.y);
            let next = match rule.table() {
                Some(_) => ((u16::from(state) + 1) % rule.states()) as u8,
                None => u8::from(state != 1),
            };
            self.board.paint_state(Run::cell(cell), next);
        }
        let palette = Palette::under(rule, look, ui.visuals());
        let is_flipped =
            |cell: Point| rule.is_triangular() && RangeRule::is_flipped(cell.x, cell.y);
        ui.painter().rect_filled(
            rect.expand(1.0),
            0.0,
            palette.dead.lerp_to_gamma(palette.grid, 0.6),
        );
        for cell in cells() {
            let square = Rect::from_min_size(
                rect.min + vec2(cell.x as f32, cell.y as f32) * side,
                Vec2::splat(side - 1.0),
            );
            let colour = palette.state(self.board.state(cell.x, cell.y));
            let is_neighbour = hovered
                .is_some_and(|hovered| is_neighbour(rule, cell - hovered, is_flipped(hovered)));
            ui.painter().rect_filled(
                square,
                0.0,
                colour.lerp_to_gamma(palette.accent, if is_neighbour { 0.25 } else { 0.0 }),
            );
            if can_mark(rule, BOARD.cells()) {
                paint_next(
                    ui.painter(),
                    square,
                    rule,
                    &self.board,
                    cell,
                    is_flipped(cell),
                    &palette,
                );
            }
        }
        match hovered {
            Some(cell) => format!("{}.", rule.explain(&self.board, cell, is_flipped(cell))),
            None => "Point at a cell to see its fate, or click to change it.".to_owned(),
        }
    }
}

fn introduction(rule: &Rule) -> &'static str {
    match rule.kind() {
        Kind::Block(_) => {
            "Each cell is alive or dead, and has eight neighbours. In each generation every cell \
             counts its live neighbours, and then all change at once."
        }
        Kind::Table(_) => {
            "Each cell is in one of the rule's states. In each generation every cell looks at its \
             neighbours, and then all change at once."
        }
        Kind::Range(_) => {
            "Each cell is alive or dead. In each generation every cell counts the live cells \
             within the rule's range, and then all change at once."
        }
    }
}

/// Whether `rule` looks at a cell that is this far from another, which may be flipped.
fn is_neighbour(rule: &Rule, offset: Point, is_flipped: bool) -> bool {
    let x = offset.x as i32;
    let y = offset.y as i32;
    match rule.kind() {
        _ if offset == Point::ZERO => false,
        Kind::Block(_) => x.abs().max(y.abs()) == 1,
        Kind::Table(table) => table
            .tree()
            .inputs()
            .iter()
            .any(|input| (input.x.into(), input.y.into()) == (x, y)),
        Kind::Range(rule) => rule.weight(x, if is_flipped { -y } else { y }) != 0,
    }
}

fn cells() -> impl Iterator<Item = Point> {
    (0..BOARD.height())
        .flat_map(|y| (0..BOARD.width()).map(move |x| Point::new(x.into(), y.into())))
}

fn tools(ui: &mut Ui) {
    ui.label(
        "Every tool works in both views, across the seam and while running. Each stroke is one \
         step to undo.",
    );
    Grid::new("tools")
        .num_columns(4)
        .spacing([12.0, 6.0])
        .min_col_width(16.0)
        .show(ui, |ui| {
            for spec in Spec::all().filter(|spec| matches!(spec.command, Command::Tool(_))) {
                if let Some(icon) = spec.icon {
                    ui.label(icon_text(icon));
                }
                ui.strong(spec.label);
                ui.monospace(spec.shortcut_text(ui.ctx()).unwrap_or_default());
                ui.add(Label::new(spec.help).wrap());
                ui.end_row();
            }
        });
    ui.add_space(4.0);
    ui.label(
        "The wheel zooms, and a drag with the middle button pans. While paused, a pencil stroke \
         that begins on a cell in the state that it draws erases.",
    );
    ui.label(
        "Nothing is lost by going back. Drag the timeline, click the chart or click an entry in \
         History; an edit there starts a branch, and the old future stays in History.",
    );
}

fn keys(ui: &mut Ui) {
    Grid::new("keys")
        .num_columns(3)
        .striped(true)
        .spacing([12.0, 6.0])
        .show(ui, |ui| {
            for menu in MENUS {
                ui.label(RichText::new(menu.title).color(Palette::of(ui.visuals()).accent));
                ui.end_row();
                for spec in menu.specs().filter(|spec| !spec.shortcuts.is_empty()) {
                    ui.monospace(
                        Vec::from_iter(
                            spec.shortcuts
                                .iter()
                                .map(|shortcut| shortcut.text(ui.ctx())),
                        )
                        .join("\n"),
                    );
                    ui.label(spec.label);
                    ui.add(Label::new(RichText::new(spec.help).weak()).wrap());
                    ui.end_row();
                }
            }
        });
}
