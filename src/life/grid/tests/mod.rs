mod bounded;
mod plane;
mod regions;
