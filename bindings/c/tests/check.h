#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "forecase.h"

static inline void check(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s (last error: %s)\n", file, line, condition, forecase_last_error());
        exit(EXIT_FAILURE);
    }
}

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == FORECASE_STATUS_OK)
#define FAILS(call, status, word) CHECK((call) == (status) && strstr(forecase_last_error(), word) != NULL)
#define INVALID(call, word) FAILS(call, FORECASE_STATUS_INVALID_ARGUMENT, word)

#endif
