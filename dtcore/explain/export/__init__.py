"""A tree as text, Python or SQL that predicts exactly what the model does."""

from dtcore.explain.export.python import export_python
from dtcore.explain.export.sql import export_sql
from dtcore.explain.export.text import export_text

__all__ = ["export_python", "export_sql", "export_text"]
