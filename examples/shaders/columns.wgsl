// One step of particles that fall, slow down and bounce off the floor.

@group(0) @binding(0) var<storage, read_write> position: array<vec3f>;
@group(0) @binding(1) var<storage, read_write> velocity: array<vec3f>;
@group(0) @binding(2) var<storage, read_write> drag: array<f32>;
@group(0) @binding(3) var<storage, read_write> bounces: array<u32>;

const GRAVITY = vec3f(0, -8, 0);
const TIME_STEP = 0.25;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let i = id.x;
    if i >= arrayLength(&position) {
        return;
    }
    velocity[i] += (GRAVITY - drag[i] * velocity[i]) * TIME_STEP;
    position[i] += velocity[i] * TIME_STEP;
    if position[i].y < 0 {
        position[i].y *= -1;
        velocity[i].y *= -1;
        bounces[i] += 1;
    }
}
