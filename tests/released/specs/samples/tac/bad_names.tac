// These names would be confused with the temporaries.
t1 = 5;
x = a * b + t2;
