5 expectations
errors at [78..79]
