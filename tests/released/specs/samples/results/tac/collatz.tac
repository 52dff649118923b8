0 expectations
Output { code: ["n = 27", "steps = 0", "L1:", "if n != 1 goto L4", "goto L3", "L4:", "if steps >= 1000 goto L3", "goto L2", "L2:", "t1 = n % 2", "if t1 == 0 goto L6", "goto L7", "L6:", "t2 = n / 2", "n = t2", "goto L5", "L7:", "t3 = 3 * n", "t4 = t3 + 1", "n = t4", "L5:", "t5 = steps + 1", "steps = t5", "goto L1", "L3:"], temps: 5, labels: 7 }
