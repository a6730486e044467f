"""From tallies and rules to the figures of a report."""
