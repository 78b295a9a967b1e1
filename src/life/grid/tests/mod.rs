mod bounded;
mod pieces;
mod plane;
mod regions;
mod rules;
mod trees;
