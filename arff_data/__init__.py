"""The bundled example data sets; README.md beside this file credits them."""
