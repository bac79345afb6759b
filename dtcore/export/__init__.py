"""A tree as text, Python or SQL that predicts exactly what the model does."""

from dtcore.export.python import export_python
from dtcore.export.sql import export_sql
from dtcore.export.text import export_text

__all__ = ["export_python", "export_sql", "export_text"]
