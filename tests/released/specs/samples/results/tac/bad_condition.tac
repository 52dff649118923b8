0 expectations
errors at [40..41]
