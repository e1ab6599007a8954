"""Accuracy and speed beside other tools. Run the commands from the root of the repository."""
