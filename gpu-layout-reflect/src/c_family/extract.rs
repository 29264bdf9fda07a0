//! Lays out the pointees, and takes the types that an answer needs out of all that were laid out.

use gpu_layout_model::shader::{List, Type};

use super::resolver::Resolver;
use super::ty::Ty;
use crate::dialect::Dialect;

impl Resolver<'_> {
    /// Returns the types that `roots` lead to, parts before their wholes, and renumbers the roots.
    pub fn extract(&mut self, roots: &mut [usize]) -> List<Type> {
        let (mut is_needed, mut waiting) = (Vec::new(), roots.to_vec());
        while let Some(index) = waiting.pop() {
            is_needed.resize(self.placed.len(), false);
            if !std::mem::replace(&mut is_needed[index], true) {
                self.follow(index);
                each_part(&mut self.placed[index], |part| waiting.push(*part));
            }
        }
        let kept: Vec<_> = (0..is_needed.len()).filter(|&index| is_needed[index]).collect();
        let renumber = |index| kept.partition_point(|&it| it < index);
        roots.iter_mut().for_each(|root| *root = renumber(*root));
        let mut types: Vec<_> = kept.iter().map(|&index| self.placed[index].clone()).collect();
        types.iter_mut().for_each(|ty| each_part(ty, |part| *part = renumber(*part)));
        types.into()
    }

    /// Fills in the pointee, if the type at `index` is a pointer.
    fn follow(&mut self, index: usize) {
        let Some((ty, mode, at)) = self.pointees.remove(&index) else { return };
        if let Ty::Void | Ty::Function(_) | Ty::Incomplete(_) = self.types.bare(ty) {
            return;
        }
        let (pointee, stride) = match self.place(ty, mode, at) {
            // Only code can make a reference of GLSL an array.
            Ok(it) if self.stream.dialect == Dialect::Glsl => (it.index, None),
            Ok(it) => (it.index, (!it.is_open).then_some(it.room.stride(mode.rules) as u64)),
            Err(error) => {
                self.placed.push(Type::Unread(error.message().into()));
                (self.placed.len() - 1, None)
            }
        };
        self.placed[index] = Type::Pointer { pointee: Some(pointee), stride };
    }
}

/// Visits the index of each type that `ty` refers to.
fn each_part(ty: &mut Type, mut visit: impl FnMut(&mut usize)) {
    match ty {
        Type::Array { element: part, .. } | Type::Pointer { pointee: Some(part), .. } => {
            visit(part)
        }
        Type::Struct { members: List::Owned(members), .. }
        | Type::Union { members: List::Owned(members), .. } => {
            members.iter_mut().for_each(|member| visit(&mut member.ty));
        }
        _ => {}
    }
}
