"""The ASGI front of the site: clients and streams on the event loop, and Django on a few threads."""
