"""Forms check what was typed and prepare it for a service. The rules are in the engine and the services."""
