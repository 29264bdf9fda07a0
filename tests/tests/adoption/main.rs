//! Structs as real code bases write them, with a module for each kind of code base.

#[macro_use]
#[path = "../image/mod.rs"]
mod image;

mod compute_renderer;
mod device_addresses;
mod game_engine;
mod hlsl_renderer;
mod inference;
mod starter;
mod traps;
mod ui_toolkit;
mod visualizer;
