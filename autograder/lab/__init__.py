"""Builds a lab from its folder. docs/writing-problems.md describes the folder.

folder    reads lab.toml, the words and the texts
building  runs the solutions and the wrong programs
loading   does that repeatably, once for each version of a folder
stored    writes and reads the built lab, as a .lab file
verify    tests a lab
"""
