"""Changes to accounts, passwords, tokens and invitations."""
