while True:
    print("thinking " * 1000)
