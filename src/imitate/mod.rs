//! Agents learned from traces.
