"""What typed rules show about a design: warnings, and whether the blocks that it claims are borne out."""
