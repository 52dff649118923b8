// No cast is needed: each operand is promoted, and each result fits its variable.
byte b = 100;
char c = 'a';
int i = b + c;              // expect: E.type = int   expect: type of "c" = char
long l = i * 2L;            // expect: E.ast = "(* (int_to_long id:i) num:2L)"
float f = l;
double d = f / 2 + 0.5;     // expect: type of "f / 2" = float
// expect above: E.type = double
