use gpu_layout::prelude::*;

macro_rules! structs {
    ($($(#[$attribute:meta])* $name:ident $body:tt)*) => {
        $(#[derive(GpuLayout)] #[repr(C)] $(#[$attribute])* struct $name $body)*
    };
}

structs! {
    Launch { kind: u8, count: u32 }
    Renamed { kind: u8, len: u32 }
    Signed { kind: u8, count: i32 }
    Longer { kind: u8, count: u32, seed: u32 }
    #[repr(packed)] Tight { kind: u8, count: u32 }
    #[repr(align(8))] Aligned { kind: u8, count: u32 }
    Batch { launches: [Launch; 2] }
    SignedBatch { launches: [Signed; 2] }
}

#[derive(GpuLayout)]
#[repr(i32)]
enum Mode {
    Off = -1,
}

#[derive(GpuLayout)]
#[repr(i32)]
enum OtherMode {
    Off = 0,
}

const _: () = assert_layout!(Launch, same_as(Renamed));
const _: () = assert_layout!(Launch, same_as(Longer));
const _: () = assert_layout!(Launch, same_as(Tight));
const _: () = assert_layout!(Launch, same_as(Aligned));
const _: () = assert_layout!(Batch, same_as(SignedBatch));
const _: () = assert_layout!(Mode, same_as(OtherMode));

fn main() {}
