double d = 3.99;
int i = (int) d;            // a cast may narrow
byte b = (byte) (i + 200);
short s = 'a' + 1;          // so may a constant that fits
b += d;                     // and a compound assignment
