"""`build-site export`: a page is rendered as for a build, and its figures are taken from the HTML."""
