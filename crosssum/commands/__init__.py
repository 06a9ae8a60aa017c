"""The subcommands of `crosssum`."""
