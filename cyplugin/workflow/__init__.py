"""Pull, detect, annotate and push, written once for the library, the CLI and the service."""
