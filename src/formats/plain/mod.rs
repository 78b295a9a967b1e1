//! Files with no signature, as courses, spreadsheets and programs write them: a heading, then a body
//! of marks or of coordinates. A reader guesses only where the other reading is absurd. Otherwise it
//! refuses, and offers each reading.
//!
//! | Step | File |
//! |---|---|
//! | Part the heading from the body | `heading`, with `comments`, `remarks` and `numbers` |
//! | Coordinates: hold them to the heading, and place them | `pairs`, then `list` |
//! | Marks: split the lines into rows of them | `layout` |
//! | Count them, and find which are live | `tally`, then `legend` |
//! | Collect them, and hold them to the heading's size | `drawing`, with `picture` |

mod comments;
mod drawing;
mod heading;
mod json;
mod layout;
mod legend;
mod list;
mod marks;
mod numbers;
mod pairs;
mod picture;
mod read;
mod remarks;
mod tally;
mod values;
mod write;

pub use self::{
    json::{is_json, read as read_json},
    read::read,
    write::{write_grid, write_picture},
};
