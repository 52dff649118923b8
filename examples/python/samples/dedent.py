if ready:
        start()
    wait()  # expect: error "goes back to no level that is open"
