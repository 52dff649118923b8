// The division is never reached, because the left side of || settles the matter.
d = 0;
if (d == 0 || 100 / d > 3) safe = 1; else safe = 0;
