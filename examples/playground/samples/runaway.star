# An odd number never reaches 10. Stop, or the time limit, ends the run.
def count(n):
    for _ in range(1000000):
        for _ in range(1000000):
            if n == 10:
                return n
            n = (n + 2) % 100

count(1)
