"""Read a Markdown page once, for both the site and the doc tests."""
