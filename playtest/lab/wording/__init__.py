"""How reports write figures, and what they call things."""
