"""Forms check what was typed and shape it for a service. The rules are not here."""
