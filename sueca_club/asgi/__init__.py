"""The site as the web server calls it: clients and streams on the event loop, Django on a few threads."""
