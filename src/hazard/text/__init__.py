"""The game to and from words: moves, money, rules, records and the groom-porter's calls."""
