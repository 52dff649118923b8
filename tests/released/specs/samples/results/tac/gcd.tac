0 expectations
Output { code: ["a = 1071", "b = 462", "L1:", "if b != 0 goto L2", "goto L3", "L2:", "t1 = a % b", "r = t1", "a = b", "b = r", "goto L1", "L3:"], temps: 1, labels: 3 }
