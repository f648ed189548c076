//! Writes the constants, struct layouts and functions as WebAssembly has them.

use cbindgen::Bindings;
use cbindgen::ir::{Function, ItemContainer, Literal, Struct, Type};

/// The size of a pointer, a `usize` and an enum.
const WORD: usize = 4;

struct Layout {
    size: usize,
    align: usize,
}

fn value(literal: &Literal) -> String {
    match literal {
        Literal::Expr(text) => text.clone(),
        Literal::PostfixUnaryOp { op, value: inner } => format!("{op}{}", value(inner)),
        Literal::BinOp { left, op, right } => format!("{} {op} {}", value(left), value(right)),
        _ => panic!("TypeScript has no rule for {literal:?}"),
    }
}

fn structs(interface: &Bindings) -> impl Iterator<Item = &Struct> {
    interface.items.iter().filter_map(|item| if let ItemContainer::Struct(found) = item { Some(found) } else { None })
}

fn layout(interface: &Bindings, ty: &Type) -> Layout {
    let scalar = |size| Layout { size, align: size };
    match ty {
        Type::Primitive(primitive) => scalar(match primitive.to_repr_rust() {
            "c_char" | "u8" => 1,
            "i32" | "u32" | "f32" | "usize" => WORD,
            "u64" | "f64" => 8,
            other => panic!("TypeScript has no rule for {other}"),
        }),
        Type::Array(element, length) => {
            let constant = interface.constants.iter().find(|constant| constant.path.name() == length.as_str());
            let length: usize = constant.map_or(length.as_str().into(), |named| value(&named.value)).parse().unwrap();
            let element = layout(interface, element);
            Layout { size: element.size * length, ..element }
        }
        Type::Path(path) => structs(interface)
            .find(|found| found.path.name() == path.name())
            .map_or(scalar(WORD), |found| offsets(interface, found).1),
        _ => scalar(WORD),
    }
}

/// Each field as `name: offset`, and the whole.
fn offsets(interface: &Bindings, found: &Struct) -> (Vec<String>, Layout) {
    let (mut fields, mut end, mut align) = (Vec::new(), 0_usize, 1);
    for field in &found.fields {
        let own = layout(interface, &field.ty);
        let offset = end.next_multiple_of(own.align);
        fields.push(format!("{}: {offset}", field.name));
        (end, align) = (offset + own.size, align.max(own.align));
    }
    (fields, Layout { size: end.next_multiple_of(align), align })
}

/// A struct that is passed by value goes by its address, so all else is a number.
fn type_name(ty: &Type) -> &'static str {
    match ty {
        Type::Primitive(primitive) if primitive.to_repr_rust() == "u64" => "bigint",
        Type::Primitive(primitive) if primitive.to_repr_rust() == "c_void" => "void",
        _ => "number",
    }
}

fn signature(function: &Function) -> String {
    let arguments = function.args.iter().map(|arg| format!("{}: {}", arg.name.as_deref().unwrap(), type_name(&arg.ty)));
    let arguments = arguments.collect::<Vec<_>>().join(", ");
    format!("  {}: ({arguments}) => {};", function.path.name(), type_name(&function.ret))
}

pub fn declarations(interface: &Bindings) -> String {
    let mut lines = vec![format!("// {}\n", super::NOTICE)];
    let mut constant = |name: &str, literal: &Literal| {
        lines.push(format!("export const {} = {};", name.trim_start_matches("FORECASE_"), value(literal)));
    };
    interface.constants.iter().for_each(|named| constant(named.path.name(), &named.value));
    for item in &interface.items {
        let ItemContainer::Enum(found) = item else { continue };
        for variant in &found.variants {
            constant(&variant.export_name, variant.discriminant.as_ref().unwrap());
        }
    }
    lines.push("\n// Each struct's size, and its fields' offsets.".into());
    for found in structs(interface) {
        let (name, (fields, whole)) = (found.path.name().trim_start_matches("Forecase"), offsets(interface, found));
        lines.push(format!("export const {name} = {{ SIZE: {}, {} }} as const;", whole.size, fields.join(", ")));
    }
    lines.push("\nexport interface Functions {".into());
    lines.extend(interface.functions.iter().map(signature));
    lines.join("\n") + "\n}\n"
}
