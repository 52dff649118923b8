0 expectations
errors at [27..29, 35..43, 57..58, 102..109]
