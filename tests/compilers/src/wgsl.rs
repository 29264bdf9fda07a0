//! WGSL, as naga validates it and lays it out.

use crate::parts::{OPEN_LEN, Part};
use crate::{is_open, source::is_filler};
use gpu_layout::Layout;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ArraySize, Handle, Module, Type, TypeInner};

pub fn compile(text: &str) -> Result<Module, String> {
    let module = naga::front::wgsl::parse_str(text).map_err(|error| error.emit_to_string(text))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16);
    validator.validate(&module).map_err(|error| error.emit_to_string(text))?;
    Ok(module)
}

pub fn measure(text: &str, roots: &[&Layout], space: &str) -> Result<Vec<Vec<Part>>, String> {
    let mut text = text.to_string();
    for (index, root) in roots.iter().enumerate() {
        let name = root.type_name();
        text += &format!("@group(0) @binding({index}) var<{space}> probe{index}: {name};\n");
    }
    let module = compile(&text)?;
    let probes = module.global_variables.iter().zip(roots).map(|((_, probe), root)| {
        let mut parts = Vec::new();
        list(&module, probe.ty, 0, &mut parts);
        if !is_open(root) {
            let size = module.types[probe.ty].inner.size(module.to_ctx());
            list(&module, probe.ty, size as usize, &mut parts);
        }
        parts
    });
    Ok(probes.collect())
}

fn list(module: &Module, ty: Handle<Type>, offset: usize, parts: &mut Vec<Part>) {
    let part = |scalar: naga::Scalar, lanes| Part { offset, width: scalar.width.into(), lanes };
    let inner = &module.types[ty].inner;
    match *inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => parts.push(part(scalar, 1)),
        TypeInner::Vector { size, scalar } => parts.push(part(scalar, size as usize)),
        TypeInner::Matrix { columns, rows, scalar } => {
            let stride = inner.size(module.to_ctx()) as usize / columns as usize;
            parts.extend(part(scalar, rows as usize).repeated(columns as usize, stride));
        }
        TypeInner::Array { base, size, stride } => {
            let len =
                if let ArraySize::Constant(len) = size { len.get() as usize } else { OPEN_LEN };
            for index in 0..len {
                list(module, base, offset + index * stride as usize, parts);
            }
        }
        TypeInner::Struct { ref members, .. } => {
            for member in members.iter().filter(|member| !is_filler(member.name.as_ref().unwrap()))
            {
                list(module, member.ty, offset + member.offset as usize, parts);
            }
        }
        _ => panic!("unexpected {inner:?}"),
    }
}
