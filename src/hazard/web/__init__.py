"""The web table: rooms that know no transport, their store, and the HTTP app around them."""
