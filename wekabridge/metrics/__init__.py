"""Weka's evaluation figures and their text. They lie below the models because a forest prints them."""
