"""Drafts a mapping from one sample file."""
