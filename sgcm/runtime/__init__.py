"""Speed: the search engine, int8 products, packed layers and threads."""
