"""The jobs of the Teach page, and presenter mode."""
