price = 3.5
loaves = 12
bill = price * (loaves - loaves // 5)
