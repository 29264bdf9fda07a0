//! Declares a struct so that every compiler of its language puts each member at our offset.

use super::assertions::{Subject, places};
use super::error::DeclareErrorKind;
use super::names::{comment, identifier};
use super::spelled::{Members, Spelled, brackets};
use super::writer::{ShortStruct, Writer};
use crate::check::immediates::LARGEST_IMMEDIATE;
use crate::language::syntax::{Fillers, OpenStructs, Syntax};
use crate::layout::{Footprint, Layout, Scalar, flag, round_up};
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use gpu_layout_model::names::FILLER;

/// The lines between a struct's braces, and the room that the language gives them.
#[derive(Default)]
pub(super) struct Body {
    pub text: String,
    end: usize,
    align: usize,
    fillers: usize,
    short_struct: ShortStruct,
}

impl Writer {
    /// Gives each member an identifier of its own.
    pub(super) fn name_members(&self, members: &mut Members) {
        // A name that is valid as it stands keeps it, whatever is escaped before it.
        let mut written: BTreeSet<_> =
            members.iter().map(|(member, _)| member.name.clone()).collect();
        let mut given = BTreeSet::new();
        for (member, _) in members {
            written.remove(&member.name);
            // Outside WGSL, a member would hide the type or constant that it is named like.
            let is_global = |name: &str| !self.syntax.types_follow_names && self.is_taken(name);
            member.name = identifier(&member.name, self.syntax, |name| {
                given.contains(name) || written.contains(name) || is_global(name)
            });
            given.insert(member.name.clone());
        }
    }

    /// Declares a struct of the user's.
    pub(super) fn structure(&mut self, name: &str, layout: &Layout, members: &Members) {
        match (layout.has(flag::TAIL), self.syntax.open_structs) {
            (false, _) | (true, OpenStructs::Allowed) => {
                self.emit_struct(name, layout.doc, members, layout.room);
            }
            (true, OpenStructs::Refused) => self.refuse(DeclareErrorKind::RuntimeArray, name),
            (true, OpenStructs::Macro) => {
                let (body, doc) = (self.body(members, layout.room), comment(layout.doc, ""));
                let code = body.text.lines().filter_map(|line| line.split("//").next());
                let code = code.map(str::trim_end).filter(|line| !line.is_empty());
                let lines: String = code.map(|line| format!(" \\\n{line}")).collect();
                self.claim(&format!("{name}_members"), layout.identity);
                self.item(&format!(
                    "{doc}// The members of a buffer block.\n#define {name}_members{lines}\n"
                ));
                self.structs.insert(name.into(), Spelled::plain(name.into(), layout.room));
            }
        }
    }

    pub(super) fn emit_struct(
        &mut self,
        name: &str,
        doc: &str,
        members: &Members,
        room: Footprint,
    ) {
        let (body, c_family) = (self.body(members, room), &self.syntax.c_family);
        let raised = (c_family.is_some() && body.align < room.align).then_some(room.align);
        let mut item = comment(doc, "") + &(self.syntax.structure)(name, &body.text, raised);
        if let Some(c) = c_family {
            self.define_offsetof(c);
            item += &places(c, &Subject::named(name), members, room);
        }
        self.struct_item(name, item, body.short_struct);

        let align = raised.unwrap_or(body.align);
        let size = round_up(body.end, align);
        let extent = if self.rules.reuses_tails { body.end } else { size };
        let room = Footprint { extent, ..Footprint::solid(size, align) };
        self.structs.insert(name.into(), Spelled::plain(name.into(), room));
    }

    /// Lists the members, with whatever it takes to reach their offsets and the size in `room`.
    pub(super) fn body(&mut self, members: &Members, room: Footprint) -> Body {
        let mut body = Body { align: self.rules.aggregate_align, ..Body::default() };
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
            body.push(&member.name, spelled, self.syntax);
        }

        let is_open = members.last().is_some_and(|(_, spelled)| spelled.room.size == 0);
        let align = if self.syntax.c_family.is_some() { room.align } else { body.align };
        // Slang lets the next field into a struct's tail where DXC does not, so it gets no tail.
        let is_contested = self.syntax.has_contested_tails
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
            body.push(&format!("{FILLER}{}", body.fillers), &filler, self.syntax);
            body.fillers += 1;
            body.end += filler.room.extent;
        }
    }

    /// The largest type that can start at `start` and fits in `gap`, without raising an alignment.
    fn filler(&mut self, start: usize, gap: usize, room: Footprint) -> Spelled {
        let fits = |width: usize| width <= gap && start.is_multiple_of(width);
        let is_aligned = |width: usize| fits(width) && width <= room.align;
        let (filler, may_repeat) = match self.syntax.fillers {
            Fillers::Bytes => (self.scalar(Scalar::U8, 1), true),
            Fillers::Integers => {
                let lanes = if is_aligned(16) && self.rules.aggregate_align == 16 { 4 } else { 1 };
                let wide =
                    [Scalar::U32, Scalar::U16].into_iter().find(|it| is_aligned(it.host_size()));
                // Without bytes nothing starts at an odd offset, so a filler may cover one more.
                let has_bytes = self.rules.lacks(Scalar::U8, 1).is_none();
                let least = if has_bytes { Scalar::U8 } else { Scalar::U16 };
                let filler = self.scalar(wide.unwrap_or(least), lanes);
                let (width, stride) = (filler.room.size, filler.room.stride(self.rules));
                (filler, stride == width && width >= room.align.min(4))
            }
            Fillers::Rows => {
                // One WGSL text serves as storage, as a uniform, whose elements take 16 bytes, and
                // if it is small as immediates, which have no arrays.
                let has_rows = room.size > LARGEST_IMMEDIATE && fits(16) && gap >= 32;
                let scalar = if is_aligned(4) { Scalar::U32 } else { Scalar::F16 };
                match (is_aligned(16), has_rows) {
                    (true, _) => (self.scalar(Scalar::U32, 4), has_rows),
                    (false, true) => (self.filler_row(scalar), true),
                    (false, false) => (self.scalar(scalar, 1), false),
                }
            }
        };
        let count = gap / filler.room.size;
        if may_repeat && count > 1 { self.array(filler, Some(count)) } else { filler }
    }

    /// 16 bytes that are aligned only as `scalar` is.
    fn filler_row(&mut self, scalar: Scalar) -> Spelled {
        let Spelled { base, room, .. } = self.scalar(scalar, 1);
        let members: String =
            (0..16 / room.size).map(|index| format!("    {FILLER}{index}: {base},\n")).collect();
        let name = format!("{FILLER}_{base}");
        self.item_once(&name, &(self.syntax.structure)(&name, &members, None));
        Spelled::plain(name, Footprint::solid(16, room.align))
    }
}

impl Body {
    /// Ends a line with a member's declaration.
    fn push(&mut self, name: &str, spelled: &Spelled, syntax: &Syntax) {
        let Spelled { base, dimensions, around: (before, after), note, .. } = spelled;
        let note = if note.is_empty() { String::new() } else { format!(" // {note}") };
        self.text += &match syntax.types_follow_names {
            true => format!("{name}: {base},{note}\n"),
            false => format!("{base} {before}{name}{}{after};{note}\n", brackets(dimensions)),
        };
        self.align = self.align.max(spelled.room.align);
    }
}
