"""The round trip on the mock, and the made-up species that it shows."""
