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

impl Resolver<'_> {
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

    /// GLSL may spread the size over several declarations.
    fn local_size(&mut self) -> Result<Option<Workgroup>, Error> {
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
