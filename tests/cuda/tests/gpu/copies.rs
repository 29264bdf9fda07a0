use crate::{compile, stream};
use cudarc::driver::{CudaStream, LaunchConfig};
use gpu_layout::Error;
use gpu_layout::cuda::{
    self, CopyConfig, CudaError, Launch, Location, Region, RegionMut, SourceOrder, Stager,
    copy_bytes, copy_bytes_with, fill_bytes,
};
use gpu_layout::prelude::*;

/// Keeps the stream busy for some milliseconds, so that what follows stays queued.
fn stall(stream: &CudaStream) {
    let source = r#"extern "C" __global__ void stall() { long long end = clock64() + 50000000; while (clock64() < end) {} }"#;
    let config = LaunchConfig { grid_dim: (1, 1, 1), block_dim: (1, 1, 1), shared_mem_bytes: 0 };
    let function = compile(stream, source)("stall");
    // SAFETY: the kernel touches no memory.
    unsafe { Launch::new(stream, &function).run(config) }.unwrap();
    // Unloading the module would wait for the kernel.
    std::mem::forget(function);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn bytes_go_in_every_direction_and_only_where_they_are_sent() {
    for stream in [cuda::context(0).unwrap().default_stream(), stream()] {
        let (mut first, mut second) =
            (stream.alloc_zeros::<u32>(8).unwrap(), stream.alloc_zeros::<u8>(32).unwrap());
        let (mut pinned, mut host) =
            (cuda::pinned::<u32>(stream.context(), 8).unwrap(), [0_u32; 9]);
        fill_bytes(&stream, &mut first, 0xCD).unwrap();
        copy_bytes(
            &stream,
            Region::from(&[1_u32, 2, 3, 4]).range(1..),
            RegionMut::from(&mut first).range(2..),
        )
        .unwrap();
        copy_bytes(&stream, &first, &mut second).unwrap();
        copy_bytes(&stream, &second.slice(4..), &mut pinned).unwrap();
        fill_bytes(&stream, RegionMut::from(&mut pinned).range(5..=5), 0xFF).unwrap();
        fill_bytes(&stream, &mut host, 1).unwrap();
        copy_bytes(&stream, &pinned, &mut host).unwrap();
        assert_eq!(
            host,
            [0xCDCD_CDCD, 2, 3, 4, 0xCDCD_CDCD, u32::MAX, 0xCDCD_CDCD, 0, 0x0101_0101]
        );
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_short_or_scattered_region_is_refused_and_nothing_is_copied() {
    let stream = stream();
    let (source, mut buffer) = (Vec::from_iter(1..=24_u8), stream.alloc_zeros::<u8>(24).unwrap());
    let view = |extents: &[usize], strides: &[usize]| Region::from(&source).view(extents, strides);
    let mut refused = |from, extents: &[usize], strides: &[usize]| {
        copy_bytes(&stream, from, RegionMut::from(&mut buffer).view(extents, strides))
    };
    assert_eq!(
        refused((&source).into(), &[23], &[1]),
        Err(Error::TooShort { needed: 24, available: 23 }.into())
    );
    assert_eq!(refused(view(&[2, 3], &[4, 1]), &[24], &[1]), Err(CudaError::NotContiguous));
    assert_eq!(refused(view(&[2, 3], &[3, 1]), &[12], &[2]), Err(CudaError::NotContiguous));
    assert_eq!(refused(view(&[2, 3], &[3, 1]), &[2, 3], &[1, 2]), Err(CudaError::ShapeMismatch));
    assert_eq!(
        refused(view(&[5, 5], &[5, 1]), &[24], &[1]),
        Err(CudaError::OutOfBounds { needed: 25, available: 24 })
    );
    assert_eq!(stream.clone_dtoh(&buffer).unwrap(), [0; 24]);

    copy_bytes(
        &stream,
        view(&[2, 3, 2], &[1, 2, 6]),
        RegionMut::from(&mut buffer).view(&[2, 3, 4], &[1, 2, 6]),
    )
    .unwrap();
    assert_eq!(stream.clone_dtoh(&buffer).unwrap(), [&source[..12], &[0; 12]].concat());
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn memory_outlives_the_copies_that_are_queued_on_it() {
    let context = cuda::context(0).unwrap();
    let [owner, slow, quick] = [(); 3].map(|()| context.new_stream().unwrap());
    let (mut kept, mut other) =
        (slow.alloc_zeros::<u32>(1 << 18).unwrap(), quick.alloc_zeros::<u32>(1 << 18).unwrap());
    let mut source = owner.clone_htod(&vec![7_u32; 1 << 18]).unwrap();
    stall(&slow);
    copy_bytes(&slow, &source, &mut kept).unwrap();
    // A later reader must not hide the earlier one from the writer after it.
    copy_bytes(&quick, &source, &mut other).unwrap();
    fill_bytes(&quick, &mut source, 0).unwrap();
    drop(source);
    assert!(slow.clone_dtoh(&kept).unwrap().iter().all(|&value| value == 7));

    let mut pinned = cuda::pinned::<u32>(&context, 1 << 18).unwrap();
    pinned.as_mut_slice().unwrap().fill(9);
    stall(&slow);
    copy_bytes(&slow, &pinned, &mut kept).unwrap();
    pinned.as_mut_slice().unwrap().fill(0);
    assert!(slow.clone_dtoh(&kept).unwrap().iter().all(|&value| value == 9));

    // Borrowed as a plain slice, pinned memory has no event, so the call itself must wait.
    stall(&slow);
    let borrowed = pinned.as_mut_slice().unwrap();
    copy_bytes(&slow, &kept, &mut *borrowed).unwrap();
    assert!(borrowed.iter().all(|&value| value == 9));
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_configuration_sets_the_order_and_hints() {
    let stream = stream();
    let mut buffer = stream.alloc_zeros::<u8>(4096).unwrap();
    for (value, source_order) in
        (1..).zip([SourceOrder::Stream, SourceOrder::DuringCall, SourceOrder::Any])
    {
        let config = CopyConfig {
            source_order,
            source_hint: Some(Location::Host),
            destination_hint: Some(Location::Device(0)),
        };
        let mut source = [value; 4096];
        stall(&stream);
        copy_bytes_with(&stream, &source, &mut buffer, config).unwrap();
        std::hint::black_box(&mut source).fill(0);
        assert_eq!(stream.clone_dtoh(&buffer).unwrap(), [value; 4096]);
    }
    let default = stream.context().default_stream();
    assert_eq!(
        copy_bytes_with(&default, &[0_u8; 4], &mut buffer, CopyConfig::default()),
        Err(CudaError::DefaultStream)
    );
}

#[derive(Clone, Copy, Debug, Default, PartialEq, GpuLayout)]
#[repr(u8)]
enum Phase {
    #[default]
    Solid,
    Liquid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, GpuLayout)]
struct Body<P> {
    phase: P,
    color: Vector<f32, 4>,
    id: u32,
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn slices_survive_any_chunk_size_behind_a_busy_stream() {
    let stream = stream();
    let body = |id: u32| Body { phase: id as u16, color: [id as f32; 4].into(), id };
    for chunk_bytes in [1, 1000, 300_000, usize::MAX] {
        let mut stager = Stager::new(&stream).with_chunk_bytes(chunk_bytes);
        let lists = [0, 1, 77, 5000, if chunk_bytes > 1000 { 200_000 } else { 9 }]
            .map(|len| (len..2 * len).map(body).collect::<Vec<_>>());
        stall(&stream);
        let arrays = lists.each_ref().map(|list| stager.upload(list).unwrap());
        for (list, array) in lists.iter().zip(&arrays) {
            let mut overwritten = vec![Body::default(); list.len()];
            stager.download_into(array, &mut overwritten).unwrap();
            assert!(stager.download(array).unwrap() == *list && overwritten == *list);
        }
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn an_invalid_enum_in_a_late_chunk_changes_nothing() {
    let stream = stream();
    let mut stager = Stager::new(&stream).with_chunk_bytes(480);
    let mut array =
        stager.upload(&[Body { phase: Phase::Liquid, ..Body::default() }; 100]).unwrap();
    fill_bytes(&stream, RegionMut::from(&mut array.bytes_mut()).range(95 * 48..95 * 48 + 1), 9)
        .unwrap();

    let mut bodies = [Body::default(); 100];
    let message = "`[95].phase` at byte 4560 is 9, which is no value of `Phase`";
    assert_eq!(stager.download_into(&array, &mut bodies).unwrap_err().to_string(), message);
    assert_eq!(
        (bodies, stager.download(&array).unwrap_err().to_string()),
        ([Body::default(); 100], message.into())
    );
    assert_eq!(
        stager.upload_into(&bodies[1..], &mut array),
        Err(Error::RowCount { expected: 100, given: 99 }.into())
    );
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn pinned_memory_of_another_context_is_waited_for() {
    let other = cudarc::driver::CudaContext::new_non_primary(0, 0).unwrap();
    let mut pinned = cuda::pinned::<u8>(&other, 64).unwrap();
    let stream = stream();
    let buffer = stream.clone_htod(&[7_u8; 64]).unwrap();
    stall(&stream);
    copy_bytes(&stream, &buffer, &mut pinned).unwrap();
    assert_eq!(pinned.as_slice().unwrap(), [7; 64]);
    stream.synchronize().unwrap();
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_fill_on_the_host_follows_the_copies_from_its_memory() {
    let (stream, untracked) = (stream(), cuda::context(0).unwrap().default_stream());
    let mut pinned = cuda::pinned::<u8>(stream.context(), 64).unwrap();
    let mut buffer = stream.alloc_zeros::<u8>(64).unwrap();
    stall(&stream);
    copy_bytes(&stream, &pinned, &mut buffer).unwrap();
    fill_bytes(&untracked, &mut pinned, 7).unwrap();
    assert_eq!(stream.clone_dtoh(&buffer).unwrap(), [0; 64]);
}
