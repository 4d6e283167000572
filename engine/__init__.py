"""Every rule of Sueca and its competitions, as pure functions on frozen values."""
