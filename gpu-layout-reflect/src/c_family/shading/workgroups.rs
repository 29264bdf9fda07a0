//! The workgroup sizes of compute shaders.

use std::path::Path;

use gpu_layout_model::Scalar;
use gpu_layout_model::shader::{Location, Str};

use super::attributes::Attributes;
use crate::c_family::parse::syntax::{Attribute, Base, Flaw};
use crate::c_family::resolver::{Resolver, Scope, Specializing};
use crate::c_family::unit::GLOBAL;
use crate::c_family::value::Value;
use crate::dialect::Dialect;
use crate::error::Error;

type Workgroup = (Str, [u32; 3], Location);

impl<'a> Resolver<'a> {
    /// It must come last in a query, since the constants that it works out are kept.
    pub(super) fn workgroups(&mut self) -> Result<Vec<Workgroup>, Error> {
        self.specializing = Specializing::IfGiven;
        if self.stream.dialect == Dialect::Glsl {
            return Ok(self.local_size()?.into_iter().collect());
        }
        let mut workgroups = Vec::new();
        for global in &self.unit.globals {
            let (function, scope) = (&global.declaration, Scope::Namespace(global.namespace));
            let Some(name) = function.declarators.first().and_then(|it| it.name) else { continue };
            let threads = Attributes::of(self.stream, function, None).find(&["numthreads"]);
            let Some(threads) = threads.filter(|_| self.stage(function) == Some("compute")) else {
                continue;
            };
            self.stream.refuse(global.flaw)?;
            let mut size = [1; 3];
            for (axis, side) in size.iter_mut().enumerate().take(threads.arguments.len().max(1)) {
                *side = self.side(threads, axis, scope)?;
            }
            workgroups.push((self.stream.text(name).into(), size, self.stream.location(name)));
        }
        Ok(workgroups)
    }

    /// Returns a lane of the `gl_WorkGroupSize` at the token `at`.
    pub fn workgroup_side(&mut self, axis: usize, at: usize) -> Result<Value, Error> {
        self.spend(self.unit.globals.len(), at)?;
        let all = self.local_size_qualifiers()?;
        let is_fixed = self.unit.unread.is_none()
            && all.0.iter().all(|(key, it)| it.name < at && !key.ends_with("_id"));
        let key = ["local_size_x", "local_size_y", "local_size_z"].get(axis);
        let Some(literal) = key.and_then(|key| all.find(&[key])).filter(|_| is_fixed) else {
            let cause = "the source before this does not fix that side of `gl_WorkGroupSize`";
            let error =
                self.unsupported(at, cause, "write the number, or a constant, in its place");
            return Err(self.with_unread(error));
        };
        let side = self.side(literal, 0, Scope::Namespace(GLOBAL))?;
        Ok(Value::new(side.into(), Scalar::U32))
    }

    /// GLSL may spread the size over several declarations.
    fn local_size_qualifiers(&self) -> Result<Attributes<'a>, Error> {
        let (stream, mut all) = (self.stream, Attributes(Vec::new()));
        for global in &self.unit.globals {
            let declaration = &global.declaration;
            if matches!(declaration.base, Base::None)
                && stream.find(&declaration.qualifiers, &["in"]).is_some()
            {
                let own = Attributes::of(stream, declaration, None);
                let stray = own
                    .0
                    .iter()
                    .find(|it| stream.looks_like_macro(it.1.name) && it.1.arguments.is_empty());
                stream.refuse(global.flaw.or(stray.map(|it| Flaw::Stray(it.1.name))))?;
                all.0.extend(own.0.into_iter().filter(|it| it.0.starts_with("local_size_")));
            }
        }
        Ok(all)
    }

    fn local_size(&mut self) -> Result<Option<Workgroup>, Error> {
        let (stream, all) = (self.stream, self.local_size_qualifiers()?);
        let extension = Path::new(&*stream.sources.file(0).name).extension().unwrap_or_default();
        if all.0.is_empty() && extension != "comp" || extension == "mesh" || extension == "task" {
            return Ok(None);
        }
        let (scope, mut size) = (Scope::Namespace(GLOBAL), [1; 3]);
        for (side, axis) in size.iter_mut().zip(["x", "y", "z"]) {
            if let Some(literal) = all.find(&[&format!("local_size_{axis}")]) {
                *side = self.side(literal, 0, scope)?;
            }
            if let Some(by_id) = all.find(&[&format!("local_size_{axis}_id")]) {
                let (id, default) =
                    (self.number_in(by_id, 0, scope)?, Value::new((*side).into(), Scalar::U32));
                *side =
                    self.given(Some(id), "", default, by_id.name)?.unwrap_or(default).number as u32;
            }
        }
        Ok(Some(("main".into(), size, stream.location(all.0.first().map_or(0, |it| it.1.name)))))
    }

    fn side(&mut self, attribute: &Attribute, index: usize, scope: Scope) -> Result<u32, Error> {
        let number = self.number_in(attribute, index, scope)?;
        u32::try_from(number).ok().filter(|&side| side > 0).ok_or_else(|| {
            self.invalid(
                attribute.name,
                format!("a workgroup cannot be {number} wide"),
                "correct it",
            )
        })
    }
}
