//! Gives a type its layout, by the rule set's own functions.

use gpu_layout_model::Scalar;
use gpu_layout_model::limits::{MAX_DEPTH, MAX_SIZE};
use gpu_layout_model::rules::Footprint;
use gpu_layout_model::shader::{Constants, Type};

use super::resolver::{Host, Mode, Placed, Resolver};
use super::ty::{Mark, Ty, TyId};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};

impl Resolver<'_> {
    /// Returns the room of a type, for `sizeof` and its like.
    pub fn footprint(&mut self, ty: TyId, at: usize) -> Result<Footprint, Error> {
        let Some(mode) = self.own_mode() else {
            let cause = "the size of a type depends on the buffer in this language";
            return Err(self.unsupported(at, cause, "write the number out"));
        };
        match *self.types.bare(ty) {
            Ty::Pointer(referent) if self.types.marks(ty).contains(&&Mark::Reference) => {
                Ok(self.place(referent, mode, at)?.room)
            }
            Ty::Array(_, None) => {
                let cause = "cannot measure an array whose length is not written";
                Err(self.unsupported(at, cause, "write its length between its brackets"))
            }
            _ => Ok(self.place(ty, mode, at)?.room),
        }
    }

    /// Lays out `ty`, which is used at the token `at`.
    pub fn place(&mut self, ty: TyId, mode: Mode, at: usize) -> Result<Placed, Error> {
        let key = (ty, mode.rules.name, mode.row_major);
        if let Some(&known) = self.layouts.get(&key) {
            return Ok(known);
        }
        let at = match *self.types.bare(ty) {
            // The name in a query has no line.
            Ty::Class(class) if at > self.stream.end => self.classes[class].record().at,
            _ => at,
        };
        let placed = self.nested(at, |this| this.place_anew(ty, mode, at))?;
        if placed.levels > MAX_DEPTH {
            return Err(self.too_deep(at));
        }
        self.layouts.insert(key, placed);
        Ok(placed)
    }

    fn place_anew(&mut self, ty: TyId, mode: Mode, at: usize) -> Result<Placed, Error> {
        match self.types.get(ty).clone() {
            Ty::Char => Ok(self.add_placed(Type::Char, mode.rules.scalar(Scalar::U8))),
            Ty::Lanes(scalar, lanes) => self.place_lanes(scalar, lanes, mode, at),
            Ty::Vector { scalar, lanes, size, align } => {
                let lane = self.place_lanes(scalar, 1, mode, at)?;
                let (stored, stride) = (stored(scalar, mode), lane.room.size as u64);
                let ty = match lanes {
                    ..=4 => Type::Lanes(stored, lanes),
                    _ => Type::Array { element: lane.index, len: Some(lanes.into()), stride },
                };
                Ok(Placed { required: align, ..self.add_placed(ty, Footprint::solid(size, align)) })
            }
            Ty::Matrix { scalar, columns, rows } => {
                self.place_matrix(scalar, columns, rows, mode, at)
            }
            Ty::Array(element, len) => self.place_array(element, len, mode, at),
            Ty::Pointer(pointee) => self.place_pointer(pointee, mode, at),
            Ty::Class(class) if self.classes[class].record().is_enum() => {
                let (ty, scalar) = self.enum_type(class)?;
                Ok(self.add_placed(ty, mode.rules.scalar(scalar)))
            }
            Ty::VendorEnum(_) => {
                let ty = Type::Enum(Scalar::I32, Constants::default());
                Ok(self.add_placed(ty, mode.rules.scalar(Scalar::I32)))
            }
            Ty::Class(class) if self.own_mode().is_none() => self.place_shading_record(class, mode),
            Ty::Class(class) => self.place_record(class, mode),
            Ty::Marked(mark, inner) => self.place_marked(&mark, inner, mode, at),
            Ty::Aligned(align, inner) => self.place_aligned(align, inner, mode, at),
            other => Err(self.without_bytes(&other, at)),
        }
    }

    fn without_bytes(&self, ty: &Ty, at: usize) -> Error {
        match ty {
            Ty::Unread(error) => self.errors[*error].clone(),
            Ty::Incomplete(name) => self.incomplete(*name),
            Ty::Opaque(name, _) => {
                let cause = format!("`{name}` has no bytes that the language fixes");
                self.unsupported(at, cause, "move the data to a struct without it")
            }
            _ => self.invalid(at, "`void` and functions have no bytes", "use a pointer"),
        }
    }

    /// Adds a type of the model that has no parts, or whose parts the caller accounts for.
    pub fn add_placed(&mut self, ty: Type, room: Footprint) -> Placed {
        self.placed.push(ty);
        Placed::new(self.placed.len() - 1, room)
    }

    fn require_lanes(&self, scalar: Scalar, lanes: u8, mode: Mode, at: usize) -> Result<(), Error> {
        if mode.rules.lacks(scalar, lanes.into()).is_none() {
            return Ok(());
        }
        let what = if lanes == 1 { String::new() } else { format!("vector of {lanes} ") };
        let cause = format!("{} has no {what}`{}`", mode.rules, scalar.name());
        Err(self.unsupported(at, cause, "use another type"))
    }

    fn place_lanes(
        &mut self,
        scalar: Scalar,
        lanes: u8,
        mode: Mode,
        at: usize,
    ) -> Result<Placed, Error> {
        self.require_lanes(scalar, lanes, mode, at)?;
        if scalar == Scalar::Bool {
            self.require_wide_bool(mode.rules, at)?;
        }
        let lane = mode.rules.scalar(scalar);
        let room = if lanes == 1 { lane } else { mode.rules.vector(scalar, lanes.into()) };
        let required = if room.align > lane.align { room.align } else { 1 };
        Ok(Placed { required, ..self.add_placed(Type::Lanes(stored(scalar, mode), lanes), room) })
    }

    fn place_matrix(
        &mut self,
        scalar: Scalar,
        columns: u8,
        rows: u8,
        mode: Mode,
        at: usize,
    ) -> Result<Placed, Error> {
        let Mode { rules, row_major } = mode;
        let (lines, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
        self.require_lanes(scalar, lanes, mode, at)?;
        let stride = rules.vector(scalar, lanes.into()).stride(rules) as u64;
        let room = rules.matrix(scalar, lines.into(), lanes.into());
        // Metal has only columns, as WGSL does.
        let (scalar, row_major) =
            (stored(scalar, mode), self.own_mode().is_none().then_some(row_major));
        let matrix =
            self.add_placed(Type::Matrix { scalar, columns, rows, row_major, stride }, room);
        Ok(Placed { is_plain: false, ..matrix })
    }

    fn place_array(
        &mut self,
        of: TyId,
        len: Option<usize>,
        mode: Mode,
        at: usize,
    ) -> Result<Placed, Error> {
        let element = self.place(of, mode, at)?;
        self.require_closed(&element, at)?;
        let (stride, count) = (element.room.stride(mode.rules), len.unwrap_or(0));
        if stride != element.room.size && self.own_mode().is_some() {
            let cause = "the elements are aligned to more than their size, which compilers refuse";
            return Err(self.invalid(at, cause, "put the alignment on a struct, not on a typedef"));
        }
        if stride.checked_mul(count).is_none_or(|size| size > MAX_SIZE) {
            return Err(self.too_large(at));
        }
        let len = len.map(|len| len as u64);
        let ty = Type::Array { element: element.index, len, stride: stride as u64 };
        let Placed { index, room, data_end, .. } =
            self.add_placed(ty, mode.rules.array(&element.room, count));
        Ok(Placed {
            index,
            room,
            data_end,
            levels: element.levels + 1,
            is_open: len.is_none(),
            ..element
        })
    }

    pub fn require_closed(&self, part: &Placed, at: usize) -> Result<(), Error> {
        if !part.is_open {
            return Ok(());
        }
        let cause = "an array without a length is not at the end of the outermost struct";
        Err(self.unsupported(at, cause, "give it a length"))
    }

    pub fn too_large(&self, at: usize) -> Error {
        let cause = format!("the type has over {MAX_SIZE} bytes");
        self.stream.error(ErrorKind::Limit, at, cause, "correct the array's length")
    }

    /// Returns the memory that a pointee is in, if the host can give that or its size.
    pub fn address_space(&self, mut pointee: TyId) -> Option<&str> {
        loop {
            let space = self.types.qualifier(pointee, &["device", "constant", "global", "local"]);
            match (space, self.types.bare(pointee)) {
                (None, &Ty::Array(element, _)) => pointee = element,
                _ => return space,
            }
        }
    }

    /// The pointee is laid out later, since it may hold this pointer.
    fn place_pointer(&mut self, pointee: TyId, mode: Mode, at: usize) -> Result<Placed, Error> {
        let is_global = self.address_space(pointee).is_some_and(|space| space != "local");
        let space = match self.stream.dialect {
            Dialect::Metal if !is_global => "`device` or `constant`",
            Dialect::OpenCl if !is_global => "`__global` or `__constant`",
            _ => {
                let ty = Type::Pointer { pointee: None, stride: None };
                let placed = self.add_placed(ty, mode.rules.scalar(Scalar::U64));
                let mode = self.own_mode().unwrap_or_else(|| self.pointee_mode());
                self.pointees.insert(placed.index, (pointee, mode, at));
                return Ok(placed);
            }
        };
        let cause =
            format!("only a pointer to {space} memory has a fixed size, and a value on the host");
        Err(self.unsupported(
            at,
            cause,
            "point to such memory, or move the data to a struct without the pointer",
        ))
    }

    fn place_marked(
        &mut self,
        mark: &Mark,
        inner: TyId,
        mode: Mode,
        at: usize,
    ) -> Result<Placed, Error> {
        let row_major = match mark {
            Mark::Qualifier(word) if word.ends_with("_major") => word == "row_major",
            Mark::Qualifier(word) if word == "pipe" => {
                return Err(self.without_bytes(&Ty::Opaque(word.clone(), Vec::new()), at));
            }
            Mark::Narrow => return Err(self.undecided_width(at)),
            _ => mode.row_major,
        };
        if *mark == Mark::Long && self.host == Host::Unknown {
            let cause = "a `long` has 8 bytes if the host is Linux, and 4 if it is Windows";
            let fix =
                "use a type of fixed width, such as `int64_t`, or define `__linux__` or `_WIN32`";
            return Err(self.stream.error(ErrorKind::Undecided, at, cause, fix));
        }
        let placed = self.place(inner, Mode { row_major, ..mode }, at)?;
        Ok(match mark {
            Mark::Library(name) if name == "array" => placed,
            Mark::Library(_) => Placed { is_plain: false, required: placed.room.align, ..placed },
            Mark::Reference => Placed { is_plain: false, ..placed },
            _ => placed,
        })
    }

    /// The alignment of a typedef leaves the size as it is.
    fn place_aligned(
        &mut self,
        align: usize,
        inner: TyId,
        mode: Mode,
        at: usize,
    ) -> Result<Placed, Error> {
        let mut placed = self.place(inner, mode, at)?;
        if align < placed.room.align {
            let cause = "compilers differ on whether a typedef can lower an alignment";
            return Err(self.unsupported(at, cause, "use `#pragma pack` on the struct instead"));
        }
        (placed.room.align, placed.required) = (align, align);
        let mut ty = self.placed[placed.index].clone();
        if let Type::Struct { align: own, .. } | Type::Union { align: own, .. } = &mut ty {
            *own = Some(align as u64);
            placed.index = self.add_placed(ty, placed.room).index;
        }
        Ok(placed)
    }
}

/// The model has a `bool` as the integer that holds it.
fn stored(scalar: Scalar, mode: Mode) -> Scalar {
    match (scalar, mode.rules.size_of(scalar)) {
        (Scalar::Bool, 1) => Scalar::U8,
        (Scalar::Bool, _) => Scalar::U32,
        _ => scalar,
    }
}
