"""The Records screen: backup, import and export."""
