"""The reference solutions, one module per problem.

The notebooks show each module without its docstring, its type annotations and its imports from
this project, so everything else in it must read well to a beginner.
"""
