4 expectations
errors at [9..12, 84..87, 151..156, 247..248]
