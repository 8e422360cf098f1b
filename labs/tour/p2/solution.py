total = 0
answer = input("Price: ")
while answer != "done":
    if answer.isdigit():
        total += int(answer)
    else:
        print("Not a price")
    answer = input("Price: ")
print("Total:", total)
