byte b = 128;               // one too many
float f = 1.5;              // a double: write 1.5f
b = b + b;                  // the sum of two bytes is an int
char c = b;                 // a byte may be negative
