// Euclid's algorithm: leaves 21 in a.
a = 1071;
b = 462;
while (b != 0) {
    r = a % b;
    a = b;
    b = r;
}
