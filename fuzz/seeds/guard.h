00
#ifndef GUARD
#define GUARD
#include "guard.h"
struct S { int a; };
#endif
