"""The Python interface, which the commands and the pages call too."""
