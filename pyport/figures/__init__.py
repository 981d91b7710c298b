"""Figures as data, read from Octave or matplotlib and drawn again."""
