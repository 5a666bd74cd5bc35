"""Speed, measured side by side. Each job's module has a `measure()` that yields `Row`s."""
