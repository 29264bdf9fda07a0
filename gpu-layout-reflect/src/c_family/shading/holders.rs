//! Gives a named struct the layout of the buffers that hold it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use gpu_layout_model::shader::Reflection;

use super::variables::{Contents, Variable};
use crate::c_family::classes::Field;
use crate::c_family::parse::cursor::Parser;
use crate::c_family::parse::syntax::{Base, Declaration, Flaw, Step};
use crate::c_family::resolver::{Mode, Resolver, Scope};
use crate::c_family::table::Want;
use crate::c_family::ty::{Ty, TyId};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::listing::list;
use crate::shapes::shapes;

/// How a type holds the one that is sought.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Not,
    /// It is that type.
    Whole,
    Member,
    Element,
}

#[derive(Default)]
struct Search {
    /// Without one, any matrix is sought.
    goal: Option<Ty>,
    classes: HashMap<usize, Use>,
    /// What the pointers on the way lead to, each with a token.
    pointees: Vec<(TyId, usize)>,
}

struct Holder {
    at: usize,
    how: Use,
    /// It has none if the source leaves that open.
    mode: Option<Result<Mode, Error>>,
    flaw: Option<Flaw>,
}

impl Resolver<'_> {
    pub(super) fn held_struct(
        &mut self,
        ty: TyId,
        variables: &[Variable],
        at: usize,
    ) -> Result<Reflection, Error> {
        let holders = self.holders(ty, variables)?;
        let fixed: Option<Vec<_>> =
            holders.iter().map(|it| Some((it, it.mode.clone()?.ok()?))).collect();
        if let Some(fixed) = fixed.filter(|_| holders.iter().any(|it| it.flaw.is_none()))
            && let Some(reflection) = self.common_layout(ty, &fixed, at)?
        {
            return Ok(reflection);
        }

        let is_open = holders.is_empty() || holders.iter().any(|it| it.mode.is_none());
        let rules = if is_open { Some(self.given_rules(at)?) } else { self.settings.rules };
        let given = rules.map(|rules| Mode { rules, row_major: false });
        let lone = Holder { at, how: Use::Member, mode: None, flaw: None };
        let choose = |holder: &Holder| {
            let mode = holder.mode.clone().map_or(given, Result::ok)?;
            (Some(mode.rules) == rules).then_some(mode)
        };
        let all = holders.iter().chain(holders.is_empty().then_some(&lone));
        let chosen: Vec<_> = all.filter_map(|holder| Some((holder, choose(holder)?))).collect();
        match self.common_layout(ty, &chosen, at)? {
            Some(reflection) => Ok(Reflection { needs_rules: true, ..reflection }),
            None => Err(self.unsettled(&holders, at)),
        }
    }

    fn unsettled(&self, holders: &[Holder], at: usize) -> Error {
        let failure = holders.iter().find_map(|it| it.mode.clone()?.err());
        let doubt = holders.iter().find_map(|it| it.flaw).map(|flaw| {
            self.stream
                .explain(flaw)
                .with_note("note: `rules = ..` may name the layout of that block")
        });
        failure.or(doubt).unwrap_or_else(|| {
            let places = holders.iter().filter_map(|holder| {
                let Mode { rules, row_major } = holder.mode.clone()?.ok()?;
                let order = if row_major { ", `row_major`" } else { "" };
                Some(format!(
                    "{} ({rules}{order})",
                    self.stream.sources.place(&self.stream.tokens[holder.at])
                ))
            });
            let cause = format!("this struct has more than one layout: {}", list(places));
            let fix = "choose one by `rules = ..`, or select a buffer by its name or its binding";
            self.stream.error(ErrorKind::Ambiguous, at, cause, fix)
        })
    }

    /// Returns the layout of `ty` if there are `holders`, and all give it the same.
    fn common_layout(
        &mut self,
        ty: TyId,
        holders: &[(&Holder, Mode)],
        at: usize,
    ) -> Result<Option<Reflection>, Error> {
        let (mut roots, mut strides) = (Vec::new(), BTreeMap::new());
        for &(holder, mode) in holders {
            let row_major = mode.row_major
                || self.stream.dialect != Dialect::Glsl && self.hlsl_order(ty, false, at)?;
            let placed = self.place(ty, Mode { row_major, ..mode }, at)?;
            roots.push(placed.index);
            // A header does not show all uses of a struct. Rules that round each struct up to 16
            // are those of uniforms, which hold one value.
            let may_be_element = holder.how == Use::Member
                && holder.mode.is_none()
                && mode.rules.aggregate_align == 1
                && !placed.is_open;
            if holder.how == Use::Element || may_be_element {
                let stride = placed.room.stride(mode.rules) as u64;
                strides.entry(stride).or_insert_with(|| self.stream.location(holder.at));
            }
        }
        if !self.are_alike(&roots) || strides.len() > 1 {
            return Ok(None);
        }
        Ok(Some(Reflection {
            is_buffer: holders.iter().any(|it| it.0.how == Use::Whole),
            strides: strides.into_iter().collect(),
            ..self.rooted(roots[0], holders[0].1.rules)
        }))
    }

    /// Returns whether there are `roots`, and all have one layout.
    pub(super) fn are_alike(&self, roots: &[usize]) -> bool {
        let [first, others @ ..] = roots else { return false };
        others.iter().all(|it| it == first) || {
            let shapes = shapes(&self.placed);
            others.iter().all(|&it| shapes[it] == shapes[*first])
        }
    }

    fn holders(&mut self, ty: TyId, variables: &[Variable]) -> Result<Vec<Holder>, Error> {
        let mut search = Search { goal: Some(self.types.bare(ty).clone()), ..Search::default() };
        let mut holders = Vec::new();
        for variable in variables {
            let (at, flaw) = (variable.name, variable.flaw);
            let mode = variable.rules.map(|rules| Ok(Mode { rules, row_major: false }));
            let how = match variable.contents {
                Some(Contents::One(block)) if self.stream.dialect == Dialect::Glsl => {
                    self.add_block_holders(block, variable, &mut search, &mut holders)?;
                    continue;
                }
                Some(Contents::One(contents)) => self.usage(contents, at, &mut search)?,
                Some(Contents::Many(element)) => {
                    self.usage(element, at, &mut search)?.within(Use::Element)
                }
                Some(Contents::Parameters(ref fields)) => self.usage_in(fields, &mut search)?,
                None => Use::Not,
            };
            // A buffer that cannot have the given rules says nothing of the struct's use under them.
            let is_other_kind = mode.is_none()
                && self.settings.rules.is_some_and(|rules| !variable.may_have(rules));
            let how = if is_other_kind && how != Use::Not { Use::Member } else { how };
            holders.push(Holder { at, how, mode, flaw });
        }
        // A reference of GLSL leads to a block, which is among the variables.
        while let Some((pointee, at)) =
            search.pointees.pop().filter(|_| self.stream.dialect == Dialect::Slang)
        {
            let how = self.usage(pointee, at, &mut search)?.within(Use::Element);
            holders.push(Holder { at, how, mode: Some(Ok(self.pointee_mode())), flaw: None });
        }
        holders.retain(|holder| holder.how != Use::Not);
        Ok(holders)
    }

    /// Each member of a block may have another order of matrices.
    fn add_block_holders(
        &mut self,
        block: TyId,
        variable: &Variable,
        search: &mut Search,
        holders: &mut Vec<Holder>,
    ) -> Result<(), Error> {
        let Ty::Class(class) = *self.types.bare(block) else { return Ok(()) };
        for field in self.likely_fields(class)? {
            let how = self.usage(field.ty, field.at, search)?.within(Use::Member);
            if how != Use::Not {
                let mode = self.block_rules(&variable.declaration).and_then(|rules| {
                    self.require_plain_record(&variable.declaration, field.at)?;
                    self.member_mode(
                        &variable.declaration,
                        &field,
                        Mode { rules, row_major: false },
                    )
                });
                let flaw = variable.flaw.or(self.stream.tokens[field.at].doubt.map(Flaw::Doubt));
                holders.push(Holder { at: field.at, how, mode: Some(mode), flaw });
            }
        }
        Ok(())
    }

    pub(super) fn holds_matrix(&mut self, ty: TyId, at: usize) -> Result<bool, Error> {
        Ok(self.usage(ty, at, &mut Search::default())? != Use::Not)
    }

    fn usage(&mut self, ty: TyId, at: usize, search: &mut Search) -> Result<Use, Error> {
        Ok(match *self.types.bare(ty) {
            ref ty
                if search.goal.as_ref().map_or(matches!(ty, Ty::Matrix { .. }), |it| it == ty) =>
            {
                Use::Whole
            }
            Ty::Array(element, _) => {
                self.nested(at, |this| this.usage(element, at, search))?.within(Use::Element)
            }
            Ty::Pointer(pointee) => {
                search.pointees.push((pointee, at));
                Use::Not
            }
            Ty::Class(class) if search.classes.contains_key(&class) => search.classes[&class],
            Ty::Class(class) => {
                search.classes.insert(class, Use::Not);
                let how = self.nested(at, |this| this.usage_in_class(class, at, search))?;
                search.classes.insert(class, how);
                how
            }
            _ => Use::Not,
        })
    }

    fn usage_in_class(
        &mut self,
        class: usize,
        at: usize,
        search: &mut Search,
    ) -> Result<Use, Error> {
        let fields = self.likely_fields(class)?;
        let own = self.usage_in(&fields, search)?;
        let bases = self.bases(class)?;
        bases.iter().try_fold(own, |how, &base| {
            Ok(how.max(self.usage(base, at, search)?.within(Use::Member)))
        })
    }

    fn usage_in(&mut self, fields: &[Field], search: &mut Search) -> Result<Use, Error> {
        fields.iter().try_fold(Use::Not, |how, it| {
            Ok(how.max(self.usage(it.ty, it.at, search)?.within(Use::Member)))
        })
    }

    /// Returns the members that a struct may have, even if it is in doubt or cannot be laid out.
    fn likely_fields(&mut self, class: usize) -> Result<Vec<Field>, Error> {
        let mut fields = Vec::new();
        for declaration in &self.body(class)?.data {
            for index in 0..declaration.declarators.len() {
                match self.field(declaration, index, Scope::Class(class)) {
                    Ok(field) if !matches!(self.types.bare(field.ty), Ty::Unread(_)) => {
                        fields.push(field)
                    }
                    Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
                    _ => fields.extend(self.likely_field(
                        declaration,
                        index,
                        self.classes[class].scope,
                    )),
                }
            }
        }
        Ok(fields)
    }

    fn likely_field(
        &mut self,
        declaration: &Arc<Declaration>,
        index: usize,
        scope: Scope,
    ) -> Option<Field> {
        let (Base::Name(path), declarator) = (&declaration.base, &declaration.declarators[index])
        else {
            return None;
        };
        let meaning = self.path(&mut Parser::new(self.stream, *path), scope, Want::Type).ok()?;
        let mut ty = self.type_meant(meaning, path.start).ok()?;
        match declarator.steps[..] {
            [] => {}
            [Step::Array(_), ..] => ty = self.types.add(Ty::Array(ty, None)),
            _ => return None,
        }
        let (declaration, at) = (declaration.clone(), declarator.name?);
        Some(Field { declaration, index: Some(index), at, name: String::new(), ty, scope })
    }
}

impl Use {
    /// Returns the use by an outer type, which holds this one as `part`.
    fn within(self, part: Self) -> Self {
        if self == Self::Whole { part } else { self }
    }
}
