"""The views below the top of a page. Only the open tab is computed."""
