"""The pyport command."""
