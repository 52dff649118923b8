0 expectations
errors at [55..57, 75..77]
