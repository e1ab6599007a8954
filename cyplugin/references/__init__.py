"""An organism's reference data: where it is published, downloading it, and the cache."""

from cyplugin.references.cache import Bundle, list_references
from cyplugin.references.download import get_references

__all__ = ["Bundle", "get_references", "list_references"]
