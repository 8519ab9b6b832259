"""What can cause this symptom? Mentions become one ranked list."""
