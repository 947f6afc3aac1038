"""HTTP, sockets, the SQLite store and the pages. Handlers only translate for `rooms`."""
