"""Child processes, and two ways to talk to one: in tasks, or in lines of text."""
