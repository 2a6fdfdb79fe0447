// What vector.print calls once it is lowered.
#include <stdint.h>
#include <stdio.h>

void printI64(int64_t n) { printf("%lld", (long long)n); }
void printNewline(void) { putchar('\n'); }
