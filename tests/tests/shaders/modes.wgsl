const MODE_OFF = 0u;
const MODE_ON = 1u;

struct Inner {
    mode: u32,
}
