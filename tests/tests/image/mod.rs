//! Builds the bytes that a test expects, and holds the writers and readers to them.

use gpu_layout::Data;
use gpu_layout::prelude::*;
use std::fmt::Debug;

/// What a destination holds before it is written.
pub const STALE: u8 = 0xA5;

/// `image![len; offset => value, ..]` is `len` zeros, with each `Pod` value at its offset.
macro_rules! image {
    ($len:expr; $($offset:expr => $value:expr),* $(,)?) => {{
        let mut bytes = vec![0_u8; $len];
        $($crate::image::put(&mut bytes, $offset, $value);)*
        bytes
    }};
}

/// Copies `value` to `offset`.
pub fn put(bytes: &mut [u8], offset: usize, value: impl bytemuck::Pod) {
    bytes[offset..][..size_of_val(&value)].copy_from_slice(bytemuck::bytes_of(&value));
}

/// `value` is written as `expected` at any alignment, and no byte around it changes.
#[track_caller]
pub fn assert_writes<R: Rules, V: Data + ?Sized>(_: R, value: &V, expected: &[u8]) {
    let rules = std::any::type_name::<R>();
    gpu_layout_tests::poison::padding(value);
    for start in [0, 1, 2, 4, 7, 16, 35] {
        let mut buffer = vec![STALE; start + expected.len() + 64];
        assert_eq!(R::write(value, &mut buffer[start..]), Ok(expected.len()), "{rules}");
        let (written, after) = buffer[start..].split_at(expected.len());
        assert_eq!(written, expected, "{rules}");
        assert!(buffer[..start].iter().chain(after).all(|&byte| byte == STALE), "{rules}");
    }
}

/// `value` is written as `expected`, and is read from those bytes at any alignment.
#[track_caller]
pub fn assert_bytes<R: Rules, T>(rules: R, value: &T, expected: &[u8])
where
    T: GpuLayout + PartialEq + Debug,
{
    assert_writes(rules, value, expected);
    for start in [0, 1, 2, 4, 7] {
        let buffer = [&vec![STALE; start], expected].concat();
        assert_eq!(R::read(&buffer[start..]).as_ref(), Ok(value), "{}", std::any::type_name::<R>());
    }
}
