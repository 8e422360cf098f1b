def keeps_only_the_last_price():
    """The total is only the last price.

    `=` replaces what a variable held. How do you add to it?
    """
    total = 0
    while (answer := input()) != "done":
        if answer.isdigit():
            total = int(answer)
        else:
            print("Not a price")
    print("Total:", total)
