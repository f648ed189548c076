// Runs the first snippet of docs/integration/c.md, which bindings/check copies to guide.inc, as C and as C++.

#include "forecase.h"

static int shots;

static void fire(ForecaseVec3 direction) {
    shots += direction.x > 0.99;
}

int main(void) {
    const double now = 0;
    const ForecaseVec3 muzzle = {0, 0, 0};
    const ForecaseVec3 at = {500, 0, 0};
#include "guide.inc"
    return shots == 1 ? 0 : 1;
}
