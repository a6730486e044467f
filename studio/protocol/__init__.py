"""What the page can ask of Python, as JSON. It is the same in both homes, and touches no file of the user."""
