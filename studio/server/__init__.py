"""The studio's local home: a server on the loopback address, with the games of one folder."""
