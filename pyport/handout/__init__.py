"""Teaching handouts, typeset from a passing Report."""
