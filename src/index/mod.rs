//! The live kd-tree partition.
