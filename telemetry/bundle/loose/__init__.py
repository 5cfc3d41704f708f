"""Files as other tools export them, which are known by their content and not by their place."""
