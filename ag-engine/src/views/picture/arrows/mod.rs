//! Routes dependency arrows around the boxes, each on a path of its own.
//!
//! An arrow leaves its value sideways at a *port*, runs up or down a *lane* beside the box, crosses
//! over on a *track* in the gap between two rows of boxes, and arrives in the same way.
//!
//! ```text
//!        │ val │◄──┐
//!        └─────┘   │ lane
//!           ┌──────┘ track
//!  ┌─────┐  │
//!  │ val ├──┘ port
//! ```

mod lanes;
mod skyline;
mod tracks;

pub(super) use lanes::Lanes;
pub(super) use tracks::Routes;
