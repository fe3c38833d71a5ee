"""Where trip files come from, and which of them still need a run."""
