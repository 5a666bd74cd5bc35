"""Settings, routes and the installed command."""
