"""Java's serialisation format, read as inert data: no class is loaded and nothing in the file runs."""
