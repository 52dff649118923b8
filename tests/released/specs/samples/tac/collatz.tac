// Counts the steps from 27 down to 1, which are 111.
n = 27;
steps = 0;
while (n != 1 && !(steps >= 1000)) {
    if (n % 2 == 0) n = n / 2; else n = 3 * n + 1;
    steps = steps + 1;
}
