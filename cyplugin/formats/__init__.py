"""Readers, one family of files a module."""
