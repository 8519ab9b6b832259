"""From tables in any known layout to each patient's visits."""
