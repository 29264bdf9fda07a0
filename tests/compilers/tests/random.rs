//! Random structs with attributes. `GPU_LAYOUT_STRUCTS` and `GPU_LAYOUT_SEED` choose them.
#![allow(dead_code)]

use gpu_layout::__private::Of;
use gpu_layout::Layout;
use gpu_layout::prelude::*;
use gpu_layout_compiler_tests::{check, is_open, is_valid, under};
use half::f16;

#[derive(GpuLayout)]
#[repr(u32)]
enum Mode {
    Off,
    On,
}

#[derive(GpuLayout)]
#[repr(i32)]
enum Signed {
    Below = -1,
    Above = 1,
}

#[derive(GpuLayout)]
#[repr(u8)]
enum Small {
    Low,
    High = 255,
}

#[derive(GpuLayout)]
#[repr(u64)]
enum Wide {
    Far = 1 << 40,
}

include!(concat!(env!("OUT_DIR"), "/random.rs"));

fn compiler_agrees<R: Rules>() {
    let (all, rules) = (layouts::<R>(), R::RULES.name());
    let has_declaration = |layout| match ShaderFile::<R>::new().__declare(layout).build() {
        Ok(_) => true,
        Err(error) => {
            let known = ["which no HLSL struct can", "whose elements share words"];
            assert!(
                is_open(layout) && known.iter().any(|why| error.to_string().contains(why)),
                "{error}"
            );
            false
        }
    };
    let accepted: Vec<_> =
        all.iter().copied().filter(|&layout| is_valid(layout) && has_declaration(layout)).collect();
    assert!(accepted.len() * 20 >= all.len(), "{rules} accepts only {}", accepted.len());
    for batch in accepted.chunks(500) {
        check::<R>(batch);
    }
    println!("{rules}: {} of {} structs agree; the others are refused", accepted.len(), all.len());
}
under!(compiler_agrees);
