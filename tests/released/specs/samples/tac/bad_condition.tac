// A number is not a condition.
while (n) n = n - 1;
