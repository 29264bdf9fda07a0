use crate::{compile, stream};
use cudarc::driver::sys::{CUgraphInstantiate_flags, CUstreamCaptureMode};
use cudarc::driver::{CudaStream, LaunchConfig};
use gpu_layout::Error;
use gpu_layout::cuda::{
    self, CopyConfig, CudaError, Launch, Location, Region, RegionMut, SourceOrder, Stager,
    copy_bytes, copy_bytes_with, fill_bytes,
};
use gpu_layout::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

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

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn pinned_memory_waits_for_the_copies_of_every_thread() {
    const LEN: usize = 1 << 12;
    let context = cuda::context(0).unwrap();
    let [slow, quick] = [(); 2].map(|()| context.new_stream().unwrap());
    let mut buffers = [&slow, &quick].map(|stream| stream.alloc_zeros::<u32>(LEN).unwrap());
    let mut pinned = cuda::pinned::<u32>(&context, LEN).unwrap();
    for round in 1..=100 {
        pinned.as_mut_slice().unwrap().fill(round);
        stall(&slow);
        let (source, started) = (&pinned, &AtomicUsize::new(0));
        std::thread::scope(|scope| {
            for (stream, buffer) in [&slow, &quick].into_iter().zip(&mut buffers) {
                scope.spawn(move || {
                    stream.context().bind_to_thread().unwrap();
                    // A barrier would wake the threads too far apart for their calls to overlap.
                    started.fetch_add(1, SeqCst);
                    while started.load(SeqCst) < 2 {
                        std::hint::spin_loop();
                    }
                    copy_bytes(stream, source, buffer).unwrap();
                });
            }
        });
        pinned.as_mut_slice().unwrap().fill(0);
        assert_eq!(slow.clone_dtoh(&buffers[0]).unwrap(), [round; LEN]);
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_stager_on_the_per_thread_stream_may_change_threads() {
    let stream = cuda::context(0).unwrap().per_thread_stream();
    let mut stager = Stager::new(&stream);
    let mut arrays = [(); 5].map(|()| stager.upload(&[0_u8; 256 << 10][..]).unwrap());
    stream.synchronize().unwrap();
    let (first, others) = arrays.split_first_mut().unwrap();
    let (send, receive) = std::sync::mpsc::sync_channel::<Option<Stager>>(0);
    let mut stager = std::thread::scope(|scope| {
        let (stream, mut stager) = (&stream, stager);
        let other = scope.spawn(move || {
            // A thread's first use of its stream may wait for the device, so it precedes the stall.
            stream.synchronize().unwrap();
            receive.recv().unwrap();
            let mut stager = receive.recv().unwrap().unwrap();
            // These go once round the chunks, to the one that the first copy has yet to read.
            others.iter_mut().for_each(|array| stager.upload_into(&[2; 256 << 10], array).unwrap());
            stager
        });
        send.send(None).unwrap();
        stall(stream);
        stager.upload_into(&[1; 256 << 10], first).unwrap();
        send.send(Some(stager)).unwrap();
        other.join().unwrap()
    });
    assert!(stager.download(first).unwrap() == [1; 256 << 10]);
}

/// A capture makes some calls of other threads fail, so each has a context to itself.
fn stream_to_capture() -> Arc<CudaStream> {
    cudarc::driver::CudaContext::new_non_primary(0, 0).unwrap().new_stream().unwrap()
}

fn begin_capture(stream: &CudaStream) {
    stream.begin_capture(CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED).unwrap();
}

fn makes_a_graph(stream: &Arc<CudaStream>) -> bool {
    let flags = CUgraphInstantiate_flags::CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH;
    _ = stream.context().check_err();
    stream.end_capture(flags).is_ok()
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_stream_that_is_being_captured_is_refused_and_its_capture_goes_on() {
    let stream = stream_to_capture();
    let mut stager = Stager::new(&stream);
    let mut array = stager.upload(&[1_u32; 8][..]).unwrap();
    let pinned = cuda::pinned::<u32>(stream.context(), 8).unwrap();
    let mut dropped = Stager::new(&stream);
    dropped.download(&array).unwrap();

    begin_capture(&stream);
    let outcomes = [
        stager.upload(&[2_u32; 8][..]).map(drop),
        stager.upload_into(&[2; 8], &mut array),
        stager.download(&array).map(drop),
        copy_bytes(&stream, &pinned, &mut array.bytes_mut()),
        copy_bytes_with(&stream, &pinned, &mut array.bytes_mut(), CopyConfig::default()),
        fill_bytes(&stream, &mut array.bytes_mut(), 2),
    ];
    drop(dropped);
    assert!(makes_a_graph(&stream));
    assert_eq!(outcomes, [const { Err(CudaError::Capturing) }; 6]);
    assert_eq!(stager.download(&array).unwrap(), [1; 8]);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_capture_that_begins_during_an_upload_makes_no_graph() {
    #[derive(Clone, Copy)]
    struct Begins<'a>(Option<&'a CudaStream>);

    impl From<Begins<'_>> for u32 {
        fn from(begins: Begins<'_>) -> u32 {
            begins.0.map(begin_capture).is_some().into()
        }
    }

    impl From<u32> for Begins<'_> {
        fn from(_: u32) -> Self {
            Self(None)
        }
    }

    #[derive(GpuLayout)]
    struct Row<'a>(#[gpu(via = u32)] Begins<'a>);

    let stream = stream_to_capture();
    let mut stager = Stager::new(&stream);
    let mut array = stager.upload(&[Row(Begins(None))]).unwrap();
    let outcome = stager.upload_into(&[Row(Begins(Some(&stream)))], &mut array);
    assert_eq!(outcome, Err(CudaError::Capturing));
    assert!(!makes_a_graph(&stream));
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn cudarc_allocates_and_copies_our_vectors() {
    let stream = stream();
    let mut pinned = cuda::pinned::<cuda::Float4>(stream.context(), 3).unwrap();
    pinned.as_mut_slice().unwrap()[1] = [1.0, 2.0, 3.0, 4.0].into();
    let mut wide = stream.alloc_zeros::<cuda::Float4>(3).unwrap();
    let mut plain = stream.alloc_zeros::<Vector<f32, 4>>(3).unwrap();
    copy_bytes(&stream, &pinned, &mut wide).unwrap();
    copy_bytes(&stream, &wide, &mut plain).unwrap();
    assert_eq!(stream.clone_dtoh(&wide).unwrap(), pinned.as_slice().unwrap());
    assert_eq!(stream.clone_dtoh(&plain).unwrap()[1].0, [1.0, 2.0, 3.0, 4.0]);
}
