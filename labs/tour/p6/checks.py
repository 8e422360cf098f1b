def book(text):
    return {"files": {"book.txt": text}, "steps": 'loaves_ordered("book.txt")'}


examples = [book("cafe 2\ninn 5\n")]
hints = ["`for line in open(path)` gives one line at a time, and `line.split()` gives its words."]


def cases():
    return [book(""), book("inn 14\n\ncafe 3"), 'loaves_ordered("data/orders.txt")']


def secret_cases():
    return [book("\nhotel 120\nferry 45\n\n\nhotel 7\n")]
