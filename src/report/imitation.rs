//! The page that shows what an agent learned.
