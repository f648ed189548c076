//! Scripted players against tracking agents, over many seeds.
