def scale(x, factor, x):  # expect: error "two parameters are called `x`"
    while x:
        def stop():
            break  # expect: error "`break` outside a loop"
        x, len(x) = 1, 2  # expect: error "is not a target"
    else:
        continue  # expect: error "`continue` outside a loop"

    class Local:
        return  # expect: error "`return` outside a function"
