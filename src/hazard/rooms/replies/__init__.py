"""Every reply and socket message: its declared shape, and the function that builds it."""
