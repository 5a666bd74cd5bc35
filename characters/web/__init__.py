"""What every page needs: access, forms, lists, errors, limits, visitors and downloads."""
