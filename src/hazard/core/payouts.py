"""The arithmetic of money, as plain functions of integers so that it can also be compiled."""

FEE_EVERY = 3


def whole_lots(amount: int, lot: int) -> int:
    """An amount trimmed to a whole number of lots."""
    return amount - amount % lot


def raise_winnings(raised: int, against: int, on: int, cut: int) -> int:
    """What a raise wins at odds of `against` to `on`, less `cut` per cent, rounded down."""
    return raised * against * (100 - cut) // (on * 100)


def fee_due(box_fee: int, wins: int, gain: int) -> int:
    """What the caster owes the house on a win that makes `wins` running and gains `gain`."""
    return min(box_fee, gain) if wins % FEE_EVERY == 0 else 0


def divide(amount: int, weights: list[int]) -> list[int]:
    """Share an amount by weight. Shares round down, and odd chips go one each from the first."""
    whole = sum(weights)
    shares = [amount * weight // whole for weight in weights]
    odd_chips = amount - sum(shares)
    return [share + (place < odd_chips) for place, share in enumerate(shares)]
