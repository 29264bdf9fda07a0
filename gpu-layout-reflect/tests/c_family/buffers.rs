//! Helpers for the tests of GLSL, HLSL and Slang.

use gpu_layout_model::bindings::Toolchain;
use gpu_layout_model::rules::sets::Row;
use gpu_layout_reflect::{Query, Reflection, TableRules, Type};

use crate::project::{Answer, Project, ask, members};

pub fn source(file: &str, text: &str) -> Project {
    Project::new(&[(file, text)])
}

impl Project {
    pub fn under<R: Row>(mut self) -> Self {
        self.0.rules = Some(R::RULES);
        self
    }

    pub fn table(mut self, language: &str) -> Self {
        let toolchain = Toolchain::named(language).unwrap();
        self.0.table = Some(TableRules { toolchain, own: Vec::new() });
        self
    }

    pub fn binding(&self, set: u32, binding: u32) -> Answer {
        ask(&self.0, Query::Binding(set, binding))
    }

    pub fn push_constants(&self) -> Answer {
        ask(&self.0, Query::PushConstants)
    }
}

/// Returns the type of the root's `index`th member.
pub fn member(reflection: &Reflection, index: usize) -> &Type {
    &reflection.types[members(reflection)[index].ty]
}

/// Returns whether each matrix among the root's members is stored by rows.
pub fn orders(answer: Answer) -> Vec<bool> {
    let reflection = answer.unwrap();
    let of_member = |index| match *member(&reflection, index) {
        Type::Matrix { row_major, .. } => row_major,
        _ => None,
    };
    (0..members(&reflection).len()).filter_map(of_member).collect()
}
