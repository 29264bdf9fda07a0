// Draws one point for each vertex (a column) and instance (a band of rows). Each row of a band
// shows other attributes, as integers, in the pixels of an `Rgba32Sint` target.

const SIZE = vec2f(16, 8);

struct Vertex {
    @location(0) position: vec3f,
    @location(1) color: vec4f,
    @location(2) joints: vec2u,
    @location(3) normal: vec2f,
    @location(4) lean: vec2i,
}

struct Instance {
    @location(5) first_row: u32,
    @location(6) turn_x: vec2f,
    @location(7) turn_y: vec2f,
    @location(8) fade: vec2f,
}

struct Point {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) value: vec4i,
}

override ROW: u32;

@vertex
fn vertex(v: Vertex, i: Instance) -> Point {
    let rows = array(
        vec4i(round(v.color * 255)),
        vec4i(vec2i(v.joints), v.lean),
        vec4i(round(vec4f(v.normal * 32767, i.fade * 65535))),
        vec4i(vec4f(i.turn_x, i.turn_y) * v.position.z),
    );
    let pixel = v.position.xy + vec2f(0, f32(i.first_row + ROW)) + 0.5;
    return Point(vec4f((pixel / SIZE * 2 - 1) * vec2f(1, -1), 0.5, 1), rows[ROW]);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4i {
    return point.value;
}
