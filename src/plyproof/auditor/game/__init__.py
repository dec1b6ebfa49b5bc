"""The real game: loaded in a process of its own, checked, mapped and solved."""
