mod bounded;
mod pieces;
mod plane;
mod regions;
mod trees;
