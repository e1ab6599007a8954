"""How a result looks: colours, positions and pictures."""
