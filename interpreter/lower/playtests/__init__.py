"""What bots and playtests need of a game beyond its play. Each part is lowered when it is first used."""
