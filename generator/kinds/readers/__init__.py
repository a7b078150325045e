"""One file for each format that `file:` reads. A reader turns it into fields whose places are in that file."""
