// A plugin that loads only while symbols are bound lazily, and that prints what its constructor is given.
#include <stdio.h>

void missing(void);
void never_called(void) { missing(); }

__attribute__((constructor)) static void loaded(int argc, char **argv) { printf("%d %s\n", argc, argv[1]); }
