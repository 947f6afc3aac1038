"""Tables and pictures, from plain data to text, CSV, HTML or Matplotlib."""
