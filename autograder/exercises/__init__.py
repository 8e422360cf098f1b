"""What a lab asks for: its problems, their cases, and the outcomes that the solutions have."""
