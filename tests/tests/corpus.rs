//! Every layout against the one that a compiler made.

use gpu_layout::{Kind, Layout};
use gpu_layout_tests::corpus::{CASES, Expected, Measured, refusal};

fn measured() -> impl Iterator<Item = (String, &'static Layout, &'static Measured)> {
    CASES.iter().flat_map(|case| {
        case.under.iter().filter_map(|under| match &under.expected {
            Expected::Layout(measured) => Some((
                format!("{} under {}", case.id, under.layout.rules().name()),
                under.layout,
                measured,
            )),
            _ => None,
        })
    })
}

fn scalar_offsets(layout: &Layout, at: usize, out: &mut Vec<usize>) {
    match layout.kind() {
        Kind::Scalar(_) => out.push(at),
        Kind::Vector(scalar, lanes) => {
            out.extend((0..lanes).map(|lane| at + lane * layout.rules().size_of(scalar)))
        }
        Kind::Matrix { scalar, columns, rows, stride, .. } => {
            out.extend(
                (0..columns * rows)
                    .map(|index| at + index / rows * stride + index % rows * scalar.host_size()),
            );
        }
        Kind::Array { element, len, stride } => {
            (0..len.unwrap()).for_each(|index| scalar_offsets(element, at + index * stride, out));
        }
        _ => layout
            .fields()
            .iter()
            .for_each(|field| scalar_offsets(field.layout(), at + field.offset(), out)),
    }
}

#[test]
fn sizes_alignments_and_offsets_match_the_compilers() {
    let mut count = 0;
    for (name, layout, measured) in measured() {
        assert_eq!(refusal(layout), None, "{name}");
        assert_eq!(layout.size(), measured.size, "{name}");
        assert!(measured.align.is_none_or(|align| layout.align() == align), "{name}");
        let offsets: Vec<_> = layout.fields().iter().map(|field| field.offset()).collect();
        assert_eq!(offsets, measured.offsets, "{name}");
        let mut leaves = Vec::new();
        scalar_offsets(layout, 0, &mut leaves);
        assert_eq!(leaves, measured.leaves, "{name}");
        count += measured.records;
    }
    assert_eq!(count, 3429 + 1260);
}

#[test]
fn what_naga_rejects_as_a_uniform_is_refused() {
    let all = CASES.iter().flat_map(|case| case.under.iter().map(move |under| (case.id, under)));
    let invalid: Vec<_> =
        all.filter(|(_, under)| matches!(under.expected, Expected::Invalid)).collect();
    assert_eq!(invalid.len(), 130);
    for (id, under) in invalid {
        let message = refusal(under.layout).unwrap_or_else(|| panic!("{id} is accepted"));
        assert!(message.contains("WgslUniform") && message.contains("fix: "), "{id}: {message}");
    }
}

#[test]
fn shapes_on_which_hlsl_compilers_disagree_are_refused() {
    let messages =
        CASES.iter().flat_map(|case| case.under).filter_map(|under| refusal(under.layout));
    assert_eq!(messages.filter(|message| message.contains("compilers disagree")).count(), 12);
}

#[test]
fn bytes_land_where_the_compilers_put_them() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut count = 0;
    for (name, layout, measured) in measured() {
        let Some(movers) = measured.movers else { continue };
        let leaves = movers.leaves();
        for len in [0, 1, 3, random.usize(4..200)] {
            let mut memory = vec![0_u64; (len * movers.host_size).div_ceil(8)];
            let host: &mut [u8] = bytemuck::cast_slice_mut(&mut memory);
            random.fill(host);
            let mut expected = vec![0; len * measured.size];
            for index in 0..len {
                for (leaf, device) in leaves.iter().zip(measured.leaves) {
                    let scalar = &mut host[index * movers.host_size + leaf.offset..][..leaf.size];
                    scalar[0] &= if leaf.is_bool { 1 } else { 0xFF };
                    expected[index * measured.size + device..][..leaf.size].copy_from_slice(scalar);
                }
            }

            let (before, after) = (random.usize(0..64), 64);
            let mut out = vec![0xCD; before + expected.len() + after];
            // SAFETY: `host` is aligned to 8 and holds `len` values whose scalars are all valid.
            let written = unsafe { (movers.write)(host.as_ptr(), len, &mut out[before..]) };
            assert_eq!(written, Ok(expected.len()), "{name}");
            assert!(out[before..][..expected.len()] == expected, "{name}, {len} of them\n{layout}");
            assert!(
                out[..before]
                    .iter()
                    .chain(&out[before + expected.len()..])
                    .all(|&byte| byte == 0xCD),
                "{name}"
            );

            let mut back = vec![0_u64; host.len() / 8];
            // SAFETY: as above, since zero is valid for every scalar.
            unsafe { (movers.read_into)(&out[before..], back.as_mut_ptr().cast(), len) }.unwrap();
            let back: &[u8] = bytemuck::cast_slice(&back);
            for (index, leaf) in
                (0..len).flat_map(|index| leaves.iter().map(move |leaf| (index, leaf)))
            {
                let at = index * movers.host_size + leaf.offset;
                assert_eq!(
                    back[at..][..leaf.size],
                    host[at..][..leaf.size],
                    "{name}, element {index}"
                );
            }
        }
        count += 1;
    }
    assert!(count > 300);
}
