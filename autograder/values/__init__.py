"""The kinds of value. Each owns how it is sent, compared, taken apart and shown."""
