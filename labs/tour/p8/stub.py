for day in sales:
    print(day)  # Replace this line.
