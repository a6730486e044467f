"""The playtest lab: from batches of games to statistics and findings."""
