"""Snapshots on disk: MAT files and goldens."""
