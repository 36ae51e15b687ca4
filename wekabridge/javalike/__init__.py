"""What Java does that results depend on, with no JVM."""
