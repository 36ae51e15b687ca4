"""The code that runs beside the JVM. The user's process never imports it."""
