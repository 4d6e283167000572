"""Changes to accounts, passwords, tokens and invitations, and the receipts for forms."""
