"""What a designer does, for any front end. It returns data and never prints."""
