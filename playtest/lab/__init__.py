"""The playtest lab: from batches of games to statistics, findings and reports."""
