"""Tables as Weka sees them."""
