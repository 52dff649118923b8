0 expectations
Output { code: ["d = 0", "if d == 0 goto L2", "goto L4", "L4:", "t1 = 100 / d", "if t1 > 3 goto L2", "goto L3", "L2:", "safe = 1", "goto L1", "L3:", "safe = 0", "L1:"], temps: 1, labels: 4 }
