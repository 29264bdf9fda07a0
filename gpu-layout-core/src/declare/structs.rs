//! Declares a struct so that every compiler of its language puts each member at our offset.

use super::assertions::{Subject, places};
use super::names::{comment, identifier};
use super::writer::{Spelled, Writer};
use crate::check::immediates::LARGEST_IMMEDIATE;
use crate::declare::syntax::Syntax;
use crate::layout::{Footprint, Kind, Language, Layout, Scalar, flag, round_up};
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use gpu_layout_model::names::FILLER;

/// A member, apart from how its type is spelled.
#[derive(Clone)]
pub(crate) struct Member {
    pub name: String,
    pub offset: usize,
    doc: &'static str,
    /// Its type, unless it is a word that fields share.
    pub layout: Option<Layout>,
}

impl Member {
    pub fn new(name: &str, offset: usize) -> Self {
        Self { name: name.into(), offset, doc: "", layout: None }
    }
}

/// What a field becomes: one member, several, or a share of one.
pub(crate) type Members = Vec<(Member, Spelled)>;

/// The lines between a struct's braces, and the room that the language gives them.
struct Body {
    text: String,
    end: usize,
    align: usize,
    fillers: usize,
    /// The first nested struct that needs a `@size`, and that size.
    short_struct: Option<(String, usize)>,
}

impl Writer {
    /// Spells the fields, which declares their types, and gives each a name of its own.
    pub fn members(&mut self, layout: &Layout) -> Members {
        let fields: Vec<_> = layout.fields().iter().filter(|field| field.is_data()).collect();
        let mut members = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let member =
                Member { doc: field.doc, ..Member::new(field.shader_name(), field.offset) };
            // Compilers disagree on where an `f16` matrix ends, so no filler may follow one.
            let end = round_up(field.offset + field.layout.room.extent, 16);
            let is_followed = fields
                .get(index + 1)
                .is_some_and(|next| next.offset == end && next.layout.room.align >= 16);
            if matches!(field.layout.kind, Kind::Matrix { .. })
                && field.layout.room.ends_in_half_matrix
                && !is_followed
            {
                members.push((member, self.matrix(field.layout, true)));
            } else {
                self.add_members(&mut members, member, field.layout);
            }
        }
        self.name_members(&mut members);
        members
    }

    fn name_members(&self, members: &mut Members) {
        // A name that is valid as it stands keeps it, whatever is escaped before it.
        let mut written: BTreeSet<_> =
            members.iter().map(|(member, _)| member.name.clone()).collect();
        let mut given = BTreeSet::new();
        for (member, _) in members {
            written.remove(&member.name);
            // Outside WGSL, a member would hide the type or constant that it is named like.
            let is_global = |name: &str| self.language != Language::Wgsl && self.is_taken(name);
            member.name = identifier(&member.name, self.language, |name| {
                given.contains(name) || written.contains(name) || is_global(name)
            });
            given.insert(member.name.clone());
        }
    }

    pub fn add_members(&mut self, members: &mut Members, member: Member, layout: &Layout) {
        if let (Kind::Array { element, len: Some(len), stride }, true) =
            (layout.kind, layout.has(flag::LOOSE))
        {
            for index in 0..len {
                let part = Member::new(
                    &format!("{}_{index}", member.name),
                    member.offset + index * stride,
                );
                self.add_members(
                    members,
                    if index == 0 { Member { name: part.name, ..member.clone() } } else { part },
                    element,
                );
            }
        } else if layout.has(flag::SUB_WORD) {
            let (word, shift) = (member.offset / 4 * 4, member.offset % 4 * 8);
            let ty = match layout.kind {
                Kind::Enum(repr, variants) => self.enumeration(layout, repr, variants),
                _ => format!("{}", layout.type_name()),
            };
            let note = format!(
                "bits {shift}..{}: {} ({ty})",
                shift + 8 * layout.used,
                identifier(&member.name, self.language, |_| false)
            );
            match members.last_mut() {
                Some((first, spelled)) if first.offset == word => {
                    first.name += &format!("_{}", member.name);
                    spelled.note += &format!(", {note}");
                }
                _ => members.push((
                    Member { offset: word, ..member },
                    Spelled { note, ..self.scalar(Scalar::U32, 1) },
                )),
            }
        } else {
            let spelled = self.spell(layout);
            members.push((Member { layout: Some(*layout), ..member }, spelled));
        }
    }

    pub(super) fn structure(&mut self, name: &str, layout: &Layout) -> Spelled {
        let members = self.members(layout);
        if !layout.has(flag::TAIL) || !matches!(self.language, Language::Glsl | Language::Hlsl) {
            return self.emit_struct(name, layout.doc, members, layout.room);
        }
        if self.language == Language::Hlsl {
            self.refuse(format!(
                "`{name}` ends in a `Vec`, which no HLSL struct can\n\
                 fix: declare its other fields and its elements as two structs, in two buffers"
            ));
        }
        // Only a block may end in an array without a length.
        let text = self.body(&members, layout.room).text;
        let lines: String = text
            .lines()
            .filter_map(|line| line.split("//").next())
            .filter(|line| !line.trim().is_empty())
            .map(|line| format!(" \\\n{}", line.trim_end()))
            .collect();
        self.claim(&format!("{name}_members"), layout.identity);
        self.item(&format!(
            "{}// The members of a buffer block.\n#define {name}_members{lines}\n",
            comment(layout.doc, "")
        ));
        Spelled::plain(name.into(), layout.room)
    }

    /// The members of a GLSL block that holds `layout`. One value gets the name `single`.
    pub fn block_members(&mut self, layout: &Layout, single: &str) -> String {
        let mut members = Vec::new();
        if matches!(layout.kind, Kind::Struct) && layout.has(flag::TAIL) {
            members = self.members(layout);
        } else {
            self.add_members(&mut members, Member::new(single, 0), layout);
        }
        self.body(&members, Footprint::solid(0, layout.room.align)).text
    }

    pub(super) fn emit_struct(
        &mut self,
        name: &str,
        doc: &str,
        members: Members,
        room: Footprint,
    ) -> Spelled {
        let body = self.body(&members, room);
        let (language, text) = (self.language, &body.text);
        let raise = language.is_c() && body.align < room.align;
        let mut item = comment(doc, "");
        item += &match (language, raise) {
            (Language::Wgsl, _) => format!("struct {name} {{\n{text}}}\n"),
            (Language::OpenCl, true) => format!(
                "typedef struct __attribute__((aligned({}))) {name} {{\n{text}}} {name};\n",
                room.align
            ),
            (Language::OpenCl, false) => format!("typedef struct {name} {{\n{text}}} {name};\n"),
            (_, true) => format!("struct alignas({}) {name} {{\n{text}}};\n", room.align),
            (_, false) => format!("struct {name} {{\n{text}}};\n"),
        };
        if language.is_c() {
            self.define_offsetof();
            item += &places(language, &Subject::named(name), &members, room);
        }
        let fix = body.short_struct.as_ref().map(|(nested, size)| {
            format!(
                "make `{nested}` {size} bytes long, with `#[gpu(size = {size})]` on that struct or \
                 a `pad` at its end, since a uniform allows no filler right after it"
            )
        });
        self.struct_item(name, item, fix);

        let align = if raise { room.align } else { body.align };
        let size = round_up(body.end, align);
        let extent = if self.rules.reuses_tails { body.end } else { size };
        Spelled::plain(name.into(), Footprint { extent, ..Footprint::solid(size, align) })
    }

    /// Lists the members, with whatever it takes to reach their offsets and the size in `room`.
    fn body(&mut self, members: &Members, room: Footprint) -> Body {
        let mut body = Body {
            text: String::new(),
            end: 0,
            align: self.rules.aggregate_align,
            fillers: 0,
            short_struct: None,
        };
        for (index, (member, spelled)) in members.iter().enumerate() {
            if spelled.room.next_offset(body.end) != member.offset {
                self.fill(&mut body, member.offset, room);
            }
            body.text += &comment(member.doc, "    ");
            body.text += "    ";
            body.end = member.offset + spelled.room.extent;

            // A WGSL uniform allows no filler in the 16 bytes in which a struct ends. A back end
            // that drops the attribute lays the uniform out as std140, which skips them too.
            if self.rules.strict_uniform && self.structs.contains_key(&spelled.base) {
                let (next, natural) = match members.get(index + 1) {
                    Some((next, spelled)) => (next.offset, spelled.room.next_offset(body.end)),
                    None => (room.size, round_up(body.end, body.align.max(spelled.room.align))),
                };
                let end = round_up(body.end, 16).min(next);
                if natural < next && body.end < end {
                    let size = end - member.offset;
                    body.text += &format!("@size({size}) ");
                    body.short_struct.get_or_insert_with(|| (spelled.base.clone(), size));
                    body.end = end;
                }
            }
            body.push(&member.name, spelled, self.language);
        }

        let is_open = members.last().is_some_and(|(_, spelled)| spelled.room.size == 0);
        let align = if self.language.is_c() { room.align } else { body.align };
        // Slang lets the next field into a struct's tail where DXC does not, so it gets no tail.
        let is_contested = self.language == Language::Hlsl
            && !self.rules.reuses_tails
            && self.rules.vector(Scalar::F32, 4).align == 4;
        if !is_open && (round_up(body.end, align) < room.size || is_contested) {
            self.fill(&mut body, room.extent, room);
        }
        body
    }

    /// Adds fillers up to `target`, in a struct that takes `room`.
    fn fill(&mut self, body: &mut Body, target: usize, room: Footprint) {
        while body.end < target {
            let filler = self.filler(body.end, target - body.end, room);
            body.text += "    ";
            body.push(&format!("{FILLER}{}", body.fillers), &filler, self.language);
            body.fillers += 1;
            body.end += filler.room.extent;
        }
    }

    /// The largest type that can start at `start` and fits in `gap`, without raising an alignment.
    fn filler(&mut self, start: usize, gap: usize, room: Footprint) -> Spelled {
        let is_wgsl = self.language == Language::Wgsl;
        let fits = |width: usize| width <= gap && start.is_multiple_of(width);
        let is_aligned = |width: usize| fits(width) && width <= room.align;
        // One WGSL text serves as storage, as a uniform, whose elements take 16 bytes, and if it is
        // small as immediates, which have no arrays.
        let has_rows = is_wgsl && room.size > LARGEST_IMMEDIATE && fits(16) && gap >= 32;
        let filler = match self.language {
            language if language.is_c() => self.scalar(Scalar::U8, 1),
            _ if is_aligned(16) && (is_wgsl || self.rules.aggregate_align == 16) => {
                self.scalar(Scalar::U32, 4)
            }
            _ if has_rows && is_aligned(4) => self.filler_row(Scalar::U32),
            _ if has_rows => self.filler_row(Scalar::F16),
            _ if is_aligned(4) => self.scalar(Scalar::U32, 1),
            Language::Wgsl => self.scalar(Scalar::F16, 1),
            _ if is_aligned(2) => self.scalar(Scalar::U16, 1),
            _ => self.scalar(Scalar::U8, 1),
        };
        let width = filler.room.size;
        let repeats = match self.language {
            Language::Wgsl => has_rows,
            language => {
                filler.room.stride(self.rules) == width
                    && (width >= room.align.min(4) || language.is_c())
            }
        };
        if repeats && gap / width > 1 { self.array(filler, Some(gap / width)) } else { filler }
    }

    /// 16 bytes that are aligned only as `scalar` is.
    fn filler_row(&mut self, scalar: Scalar) -> Spelled {
        let Spelled { base, room, .. } = self.scalar(scalar, 1);
        let members: String =
            (0..16 / room.size).map(|index| format!("    {FILLER}{index}: {base},\n")).collect();
        let name = format!("{FILLER}_{base}");
        let text = format!("struct {name} {{\n{members}}}\n");
        if self.claim_text(&name, &text) {
            self.item(&text);
        }
        Spelled::plain(name, Footprint::solid(16, room.align))
    }
}

impl Body {
    /// Ends a line with a member's declaration.
    fn push(&mut self, name: &str, spelled: &Spelled, language: Language) {
        let end = if language == Language::Wgsl { ',' } else { ';' };
        let slashes = if spelled.note.is_empty() { "" } else { " // " };
        self.text +=
            &format!("{}{end}{slashes}{}\n", spelled.declare(name, language), spelled.note);
        self.align = self.align.max(spelled.room.align);
    }
}
