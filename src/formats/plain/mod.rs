//! Files with no signature, as courses, spreadsheets and programs write them: a heading, then a body
//! of marks or of coordinates.
//!
//! | Step | File |
//! |---|---|
//! | Part the heading from the body | `heading`, with `titles` and `numbers` |
//! | Coordinates: check the heading against them | `pairs` |
//! | Marks: split the lines into rows of them | `layout` |
//! | Find which are live | `legend`, with `tally` |
//! | Collect them, and check the heading's size | `drawing`, with `table` and `picture` |

mod comments;
mod drawing;
mod heading;
mod json;
mod layout;
mod legend;
mod marks;
mod numbers;
mod pairs;
mod picture;
mod read;
mod table;
mod tally;
mod titles;
mod values;
mod write;

pub use self::{
    json::{is_json, read as read_json},
    read::read,
    write::{write_grid, write_picture},
};
