//! The reactive layer: state in, view change and velocity out.
