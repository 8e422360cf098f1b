"""The judge: one record per problem, one checker, and thin fronts on it."""
