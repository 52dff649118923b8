// No cast is needed: each operand is promoted, and each result fits its variable.
byte b = 100;
char c = 'a';
int i = b + c;
long l = i * 2L;
float f = l;
double d = f / 2 + 0.5;
