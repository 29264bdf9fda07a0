// A hit is 12 bytes and the struct aligns to 16, so data size and minimum binding size differ.

struct Hit {
    id: u32,
    distance: f32,
    front: u32,
}

struct Hits {
    origin: vec3f,
    length: u32,
    hits: array<Hit>,
}

@group(0) @binding(0) var<storage, read_write> v: Hits;

@compute @workgroup_size(1)
fn main() {
    v.origin += vec3f(100, 200, 300);
    v.length = arrayLength(&v.hits);
    for (var i = 0u; i < v.length; i++) {
        v.hits[i].id += 400 + 200 * i;
        v.hits[i].distance += f32(500 + 200 * i);
        v.hits[i].front = 1 - v.hits[i].front;
    }
}
