"""A sheet as figures and words, for the page and the PDF. It needs no Django."""
