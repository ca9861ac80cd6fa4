"""The web page of `sgcm demo`."""
