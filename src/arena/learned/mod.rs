//! Players that get around as a recorded player did.
