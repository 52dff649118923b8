byte b = 128;               // expect: error "128 does not fit in a byte"
float f = 1.5;              // expect: error "narrowing double to float"
b = b + b;                  // The sum of two bytes is an int. expect: error "int to byte"
char c = b;                 // A byte may be negative. expect: error "byte to char"
