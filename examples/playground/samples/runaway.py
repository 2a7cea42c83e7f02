# An odd number never reaches 10. Stop, or the time limit, ends the run.
n = 1
while n != 10:
    n = (n + 2) % 100
n
