//! The shader's source for one rule: the fixed stages, and the rule's circuit written out.

use crate::rule::{Circuit, Gate, Inputs, Wire};

const STAGES: &str = concat!(
    include_str!("../../../shaders/chance.wgsl"),
    include_str!("../../../shaders/decay.wgsl"),
    include_str!("../../../shaders/tally.wgsl"),
    include_str!("../../../shaders/step.wgsl"),
);

pub(super) fn source(circuit: &Circuit) -> String {
    let fields = match circuit.inputs {
        Inputs::Cells => ["left", "middle", "right"],
        Inputs::RowSums => ["middle", "low", "high"],
    };
    let inputs = ["above", "here", "below"].into_iter().flat_map(|row| fields.map(|field| format!("{row}.{field}")));
    let gates = circuit.gates.iter().map(|(gate, [Wire(a), Wire(b), Wire(c)])| match gate {
        Gate::Select => format!("(w{a} & w{b}) | (~w{a} & w{c})"),
        Gate::Parity => format!("w{a} ^ w{b} ^ w{c}"),
        Gate::Majority => format!("majority(w{a}, w{b}, w{c})"),
    });
    let wires = ["0u", "~0u"].map(str::to_owned).into_iter().chain(inputs).chain(gates);
    let wires = String::from_iter(wires.enumerate().map(|(number, value)| format!("let w{number} = {value};\n")));
    let rounds = circuit
        .threshold
        .iter()
        .map(|Wire(bit)| format!("if roll.open != 0u {{ roll = compare_bit(roll, w{bit}); }}\n"));
    format!(
        "{STAGES}
        fn next_state(above: Triple, here: Triple, below: Triple, position: u32) -> u32 {{
            {wires}
            var roll = begin_roll(position, w{uncertain});
            {rounds}
            return w{certain} | roll.won;
        }}",
        rounds = String::from_iter(rounds),
        uncertain = circuit.uncertain.0,
        certain = circuit.certain.0,
    )
}
