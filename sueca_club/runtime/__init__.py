"""Running the site: the web server, the workers and the first run."""
