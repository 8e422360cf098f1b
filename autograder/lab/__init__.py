"""Builds a lab from its folder. docs/writing-problems.md describes the folder.

loading        builds repeatably, once for each version of a folder
folder         reads lab.toml, the words, the texts and the data
building       describes each problem, from its `problem_files`, and gives it one of the `stubs`
answer_keys    runs the `solved` notebook and the wrong programs; `soundness` refuses a slip
stored         writes and reads the built lab, as a .lab file
verify         tests a lab, with `mutants`
"""
