"""Dice made from every player's secret, and the proofs of them."""
