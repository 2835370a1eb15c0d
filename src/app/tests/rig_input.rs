//! The keys, clicks and drags that a test can give the window. Each waits for its outcome.

use super::*;

impl Rig {
    pub(super) fn key(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    pub(super) fn ctrl(&mut self, key: Key) {
        self.keys(Modifiers::COMMAND, key);
    }

    pub(super) fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub(super) fn event(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub(super) fn type_text(&mut self, text: &str) {
        self.event(Event::Text(text.to_owned()));
    }

    pub(super) fn paste_text(&mut self, text: &str) {
        self.event(Event::Paste(text.to_owned()));
    }

    /// Replaces the text of a control, and confirms it.
    pub(super) fn enter(&mut self, control: &str, text: &str) {
        self.click(control);
        self.ctrl(Key::A);
        self.type_text(text);
        self.key(Key::Enter);
    }

    /// Of two controls with one name, the one drawn last, as in a menu or a dialog.
    pub(super) fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    /// For a name that other controls have too.
    pub(super) fn click_button(&mut self, label: &str) {
        self.harness
            .get_by_role_and_label(egui::Role::Button, label)
            .click();
        self.settle();
    }

    pub(super) fn command(&mut self, command: Command) {
        self.act(command);
        self.settle();
    }

    pub(super) fn reveal(&mut self, panel: Panel) {
        self.command(Command::Show(panel));
    }

    pub(super) fn open(&mut self, name: &str) {
        self.act(opening(self.path(name)));
        self.settle();
    }

    pub(super) fn go_to(&mut self, generation: &str) {
        self.ctrl(Key::G);
        self.type_text(generation);
        self.key(Key::Enter);
    }

    pub(super) fn select(&mut self, (x, y): (i64, i64), width: u64, height: u64) {
        self.act(DocumentAction::Select(Some(Rect::new(
            Position::new(x, y),
            size(width, height),
        ))));
        self.settle();
    }

    /// The middle of a cell. Positions beyond the field are further along the same line.
    pub(super) fn pos(&self, viewport: Viewport, (x, y): (i64, i64)) -> Pos2 {
        self.middle_of(viewport, &Position::new(x, y))
    }

    pub(super) fn middle_of(&self, viewport: Viewport, cell: &Position) -> Pos2 {
        let projection = self.projection(viewport);
        let corner = projection.corner_of(cell);
        projection.on_screen(corner + egui::Vec2::splat(projection.cell_points() / 2.0))
    }

    pub(super) fn drag_through(&mut self, button: PointerButton, path: &[Pos2]) {
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(path[0]);
        self.harness.event(press(path[0], true));
        for &pos in &path[1..] {
            self.harness.hover_at(pos);
        }
        self.event(press(path[path.len() - 1], false));
    }

    pub(super) fn drag_in(
        &mut self,
        viewport: Viewport,
        button: PointerButton,
        cells: &[(i64, i64)],
    ) {
        self.drag_through(
            button,
            &Vec::from_iter(cells.iter().map(|&cell| self.pos(viewport, cell))),
        );
    }

    pub(super) fn drag(&mut self, cells: &[(i64, i64)]) {
        self.drag_in(Viewport::Field, PointerButton::Primary, cells);
    }

    /// Answers the app's own file dialog.
    pub(super) fn choose_file(&mut self, name: &str) {
        self.type_text(self.path(name).to_str().unwrap());
        self.key(Key::Enter);
    }
}
