"""The local HTTP service: JSON API, background jobs, panel and Service App protocol."""
