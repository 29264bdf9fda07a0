struct Words {
    lead: u32,
    ticks: vec2u,
    rgba: u32,
    name: array<u32, 5>,
    last: u32,
}

@group(0) @binding(0) var<storage, read_write> v: Words;

@compute @workgroup_size(1)
fn main() {
    v.lead += 100;
    v.ticks += vec2u(2, 3);
    v.rgba += 0x40302010;
    for (var i = 0u; i < 5; i++) {
        v.name[i] += i + 1;
    }
    v.last += 200;
}
