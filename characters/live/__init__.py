"""Live forms: one field goes up, and only what changed comes back."""
