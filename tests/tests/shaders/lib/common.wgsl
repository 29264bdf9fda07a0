struct Bounds {
    low: vec3<f32>,
    high: vec3<f32>,
}
