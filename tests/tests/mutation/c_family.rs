//! Spells a family of structs in a language of the C family, each time in another way.

use crate::language::Language;
use crate::model::{Family, Member, Type, WIDE};
use crate::position::{Position, Selection, Source};
use crate::syntax::{PACKED, Syntax};
use fastrand::Rng;

/// The most bytes of parameters that every compiler takes.
const PARAMETER_BYTES: usize = 4000;

pub struct Writer<'a> {
    family: &'a Family,
    language: Language,
    syntax: &'static Syntax,
    /// Every name starts with it, so that many sources fit in one file.
    prefix: &'a str,
    names: usize,
    /// The declarations so far.
    text: String,
    rng: &'a mut Rng,
}

impl<'a> Writer<'a> {
    pub fn new(family: &'a Family, language: Language, prefix: &'a str, rng: &'a mut Rng) -> Self {
        let syntax = language.syntax().unwrap();
        Self { family, language, syntax, prefix, names: 0, text: String::new(), rng }
    }

    /// Declares the structs, with the last of them in `position`, if it can stand there.
    pub fn source(mut self, position: Position, rules: &str, binding: usize) -> Option<Source> {
        let (family, last) = (self.family, self.family.structs.len() - 1);
        let is_by_value = matches!(position, Position::Parameter | Position::Kernel);
        let has_attribute =
            family.packed == Some(last) || family.aligned.is_some_and(|(index, _)| index == last);
        if is_by_value && family.most_bytes() > PARAMETER_BYTES
            || position == Position::Kernel && has_attribute
        {
            return None;
        }
        (0..=last).for_each(|index| self.record(index));
        let (scope, body) = (self.new_name(), std::mem::take(&mut self.text));
        self.declare(self.syntax.scope, &[("$N", &scope), ("$B", &body)]);

        let selection = match (self.language, position) {
            (Language::SpirV | Language::Glsl, _) => self.block(position, rules, binding),
            (Language::Hlsl | Language::Slang, _) => self.buffer(position, binding),
            (_, Position::Parameter | Position::Argument | Position::Kernel) => {
                self.kernel(position)
            }
            (_, Position::Alone) => Selection::Name(self.root()),
            _ => Selection::Name(self.holder(position)),
        };
        let by_name = position == Position::Alone && self.rng.bool();
        let selection = if by_name { Selection::Name(self.root()) } else { selection };
        Some(Source { text: self.text, selection })
    }

    fn root(&self) -> String {
        self.family.root(self.prefix)
    }

    fn new_name(&mut self) -> String {
        self.names += 1;
        format!("{}_n{}", self.prefix, self.names)
    }

    /// Picks one of the `spellings`, and fills it in.
    fn spell(&mut self, spellings: &str, values: &[(&str, &str)]) -> String {
        let spelling = self.rng.choice(spellings.split('|').collect::<Vec<_>>()).unwrap();
        values.iter().fold(spelling.into(), |text, (key, value)| text.replace(key, value))
    }

    fn declare(&mut self, spellings: &str, values: &[(&str, &str)]) {
        let declaration = self.spell(spellings, values);
        self.text += &format!("{declaration}\n");
    }

    fn record(&mut self, index: usize) {
        let mut body = String::new();
        for (at, member) in self.family.structs[index].iter().enumerate() {
            let (mut ty, declarator) = self.member(member);
            if self.family.aligned == Some((index, at)) {
                ty = self.spell(self.syntax.aligned, &[("$V", &WIDE.to_string())]) + " " + &ty;
            }
            let last_line = body.lines().last().unwrap_or_default();
            if last_line.starts_with(&format!("    {ty} ")) && self.rng.bool() {
                body.truncate(body.len() - ";\n".len());
                body += &format!(", {declarator};\n");
            } else {
                body += &self.among_other_lines(&format!("    {ty} {declarator};"));
            }
        }
        let is_packed = self.family.packed == Some(index);
        let name = format!("{}_{index}", self.prefix);
        let record =
            self.spell(if is_packed { PACKED } else { self.syntax.record }, &[("$N", &name)]);
        if record.contains("Real") {
            body = body.replace("    float ", "    Real ");
        }
        self.declare(&record, &[("$B", &body)]);
    }

    /// Puts a member in a condition, or before something that looks like one.
    fn among_other_lines(&mut self, member: &str) -> String {
        let name = self.new_name();
        match self.rng.u32(..12) {
            0 => format!("#if 0\n    int {name};\n#else\n{member}\n#endif\n"),
            1 => {
                let condition = self.spell(self.syntax.condition, &[]);
                format!("{condition}\n{member}\n#else\n    int {name};\n#endif\n")
            }
            2 | 3 => {
                format!("{member}\n\t{}\n", self.spell(self.syntax.no_member, &[("$N", &name)]))
            }
            _ => format!("{member}\n"),
        }
    }

    /// Returns the type and the declarator.
    fn member(&mut self, (name, ty): &Member) -> (String, String) {
        let name = if self.rng.bool() { camel_case(name) } else { name.clone() };
        self.declarator(ty, name)
    }

    fn declarator(&mut self, ty: &Type, name: String) -> (String, String) {
        let (syntax, prefix) = (self.syntax, self.prefix);
        let column = |scalar: &str| {
            ["f32", "i32", "u32", "bool", "Mode"].iter().position(|it| *it == scalar).unwrap()
        };
        let spelled = match (ty, syntax.matrix) {
            (Type::Array(element, len), _) => {
                let len = self.length(*len);
                return self.declarator(element, format!("{name}[{len}]"));
            }
            (Type::Matrix(columns, rows), None) => {
                let array = Type::Array(Type::Vector("f32", *rows).into(), *columns);
                return self.declarator(&array, name);
            }
            (Type::Matrix(columns, rows), Some(matrix)) => {
                let shape = [("$C", &*columns.to_string()), ("$R", &*rows.to_string())];
                self.matrix_order() + &self.spell(matrix, &shape)
            }
            (Type::Scalar(scalar), _) => self.spell(syntax.scalars[column(scalar)], &[]),
            (Type::Vector(scalar, lanes), _) => {
                self.spell(syntax.vectors[column(scalar)], &[("$V", &lanes.to_string())])
            }
            (Type::Struct(index), _) => format!("{prefix}_{index}"),
        };
        // Slang drops the order of a matrix from an alias.
        if self.rng.u32(..4) > 0 || spelled.contains("_major") {
            return (spelled, name);
        }
        let alias = self.new_name();
        self.declare(syntax.alias, &[("$N", &alias), ("$T", &spelled)]);
        (alias, name)
    }

    /// GLSL gives the order in the block.
    fn matrix_order(&mut self) -> String {
        match self.language {
            Language::Hlsl if self.family.row_major => "row_major ".into(),
            Language::Hlsl | Language::Slang => self.spell("|column_major ", &[]),
            _ => String::new(),
        }
    }

    fn length(&mut self, len: usize) -> String {
        let spellings = "$V|$V|$Vu|0x$H|($V + 2) - 2|($V << 1) / 2|(2 > 1 ? $V : 9)";
        let value = self.spell(spellings, &[("$V", &len.to_string()), ("$H", &format!("{len:x}"))]);
        if self.rng.bool() {
            return value;
        }
        let name = self.new_name();
        self.declare(self.syntax.constant, &[("$N", &name), ("$V", &value)]);
        name
    }

    /// The members of what holds the struct, or a kernel's parameters.
    fn around(&mut self, position: Position) -> Vec<String> {
        let (root, uint) = (self.root(), self.spell(self.syntax.scalars[2], &[]));
        let pointer = match self.syntax.pointer {
            "" => format!("{root}Ref item"),
            pointer => self.spell(pointer, &[("$T", &root), ("$N", "item")]),
        };
        match position {
            Position::Alone => vec![format!("{root} value")],
            Position::Nested | Position::Parameter => {
                vec![format!("{uint} before"), format!("{root} inner"), "float after".into()]
            }
            Position::Fixed => vec![format!("{root} items[3]"), "float after".into()],
            Position::Element | Position::Runtime | Position::Table => {
                vec![format!("{root} items[]")]
            }
            Position::Trailing => vec![format!("{uint} len"), format!("{root} items[]")],
            Position::Pointee | Position::Argument => vec![format!("{uint} len"), pointer],
            Position::Kernel => {
                let members = self.family.structs.last().unwrap();
                members.iter().map(|member| self.parameter(member)).collect()
            }
        }
    }

    fn members_around(&mut self, position: Position) -> String {
        self.around(position).iter().map(|member| format!("    {member};\n")).collect()
    }

    /// An array can be passed only in a struct.
    fn parameter(&mut self, member: &Member) -> String {
        let (ty, declarator) = self.member(member);
        let Some((name, _)) = declarator.split_once('[') else {
            return self.spell("$T $N|const $T $N", &[("$T", &ty), ("$N", &declarator)]);
        };
        let (wrapper, lengths) = (self.new_name(), &declarator[name.len()..]);
        self.text += &format!("typedef struct {{ {ty} {wrapper}_all{lengths}; }} {wrapper};\n");
        format!("{wrapper} {name}")
    }

    fn holder(&mut self, position: Position) -> String {
        let (prefix, body) = (self.prefix, self.members_around(position));
        self.declare(self.syntax.record, &[("$N", prefix), ("$B", &body)]);
        prefix.into()
    }

    fn kernel(&mut self, position: Position) -> Selection {
        let (prefix, parameters) = (self.prefix, self.around(position).join(", "));
        self.declare(self.syntax.kernel, &[("$N", prefix), ("$B", &parameters)]);
        Selection::Kernel(prefix.into())
    }

    fn block(&mut self, position: Position, rules: &str, binding: usize) -> Selection {
        let packing = if rules == "ScalarBlock" { "scalar".into() } else { rules.to_lowercase() };
        let order = if self.family.row_major { ", row_major" } else { "|, column_major" };
        let (layout, root) = (packing + &self.spell(order, &[]), self.root());
        if position == Position::Pointee {
            self.text += &format!(
                "layout(buffer_reference, {layout}) buffer {root}Ref {{ {root} value; }};\n"
            );
        }
        let (prefix, body) = (self.prefix, self.members_around(position));
        self.declare(
            "layout($L, binding = $V) buffer $N {\n$B} b$N;|\
             layout(set = 0, binding = $V) layout($L) restrict buffer $N {\n$B} b$N;",
            &[("$L", &layout), ("$V", &binding.to_string()), ("$N", prefix), ("$B", &body)],
        );
        Selection::Binding(binding)
    }

    fn buffer(&mut self, position: Position, binding: usize) -> Selection {
        let (spellings, ty) = match position {
            Position::Element | Position::Runtime | Position::Table => {
                ("[[vk::binding($V, 0)]] RWStructuredBuffer<$T> b$N;", self.root())
            }
            _ if self.rng.bool() => {
                ("[[vk::binding($V)]] ConstantBuffer<$T> b$N;", self.holder(position))
            }
            _ => ("[[vk::binding($V)]] cbuffer c$N {\n    $T b$N;\n}", self.holder(position)),
        };
        let prefix = self.prefix;
        self.declare(spellings, &[("$V", &binding.to_string()), ("$T", &ty), ("$N", prefix)]);
        Selection::Binding(binding)
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap().to_string();
    words.fold(first, |all, word| all + &word[..1].to_uppercase() + &word[1..])
}
