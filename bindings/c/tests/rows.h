// The sightings that forecase-reference wrote to the current folder.

#ifndef ROWS_H
#define ROWS_H

#include <string.h>

#include "check.h"

static const double AHEAD = 0.5;
static const double HIT_RADIUS = 40;

// The file, which the rows' names point into.
static char *file_text;
static ForecaseSighting *rows;
static size_t row_count;

static inline const char *next_text(void) {
    const char *word = strtok(NULL, " \n");
    CHECK(word != NULL);
    return strcmp(word, "-") == 0 ? NULL : word;
}

static inline double number_of(const char *word) {
    uint64_t bits = strtoull(word, NULL, 16);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// Each returns `flag` if the value is known.
static inline uint32_t next_number(double *number, uint32_t flag) {
    const char *word = next_text();
    *number = word ? number_of(word) : 0;
    return word ? flag : 0;
}

static inline uint32_t next_point(ForecaseVec3 *point, uint32_t flag) {
    next_number(&point->x, flag);
    next_number(&point->y, flag);
    return next_number(&point->z, flag);
}

static inline void read_rows(void) {
    FILE *file = fopen("sightings.txt", "r");
    CHECK(file != NULL && fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file);
    file_text = calloc(size + 1, 1);
    CHECK(file_text != NULL && fseek(file, 0, SEEK_SET) == 0 && fread(file_text, 1, size, file) == size);
    fclose(file);
    for (size_t place = 0; place < size; place++) {
        row_count += file_text[place] == '\n';
    }
    CHECK(row_count > 0);
    rows = calloc(row_count, sizeof *rows);
    CHECK(rows != NULL);
    for (ForecaseSighting *row = rows; row < rows + row_count; row++) {
        double number = 0;
        row->time = number_of(strtok(row == rows ? file_text : NULL, " "));
        row->player = strtoull(next_text(), NULL, 16);
        next_point(&row->position, 0);
        row->flags |= next_point(&row->facing, FORECASE_HAS_FACING);
        row->flags |= next_point(&row->rival, FORECASE_HAS_RIVAL);
        row->flags |= next_point(&row->platform, FORECASE_HAS_PLATFORM);
        row->flags |= next_number(&number, FORECASE_HAS_TEAM);
        row->team = (uint32_t)number;
        row->flags |= next_number(&row->health, FORECASE_HAS_HEALTH);
        row->flags |= next_number(&row->armor, FORECASE_HAS_ARMOR);
        if (next_number(&number, 1)) {
            row->flags |= number > 0 ? FORECASE_FIRING : FORECASE_NOT_FIRING;
        }
        row->weapon = next_text();
        row->action = next_text();
        row->context = next_text();
        row->events = next_text();
    }
}

static inline size_t frame_end(size_t start) {
    size_t end = start;
    while (end < row_count && rows[end].time == rows[start].time) {
        end++;
    }
    return end;
}

#endif
