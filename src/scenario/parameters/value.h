/* One parameter's value, to and from text. */
#ifndef SCENARIO_PARAMETERS_VALUE_H
#define SCENARIO_PARAMETERS_VALUE_H

#include "scenario/parameters/parameters.h"

/* Its first `key->size` bytes are those of the key's field. */
union value {
    double number;
    int integer; /* also a choice's index, and flags */
    bool on;
    char text[SENTENCE_SIZE];
    struct point_list points;
    struct hand_path path;
};

/* These check the range. Their messages do not name the key. */
enum status value_parse(const struct key *key, const char *text, union value *value,
                        struct error *error);
enum status value_from_number(const struct key *key, double number, union value *value,
                              struct error *error);

void value_write(const struct key *key, const union value *value, struct buffer *text);
double value_number(const struct key *key, const union value *value);

/* Pairs of lengths, as in "0 3cm; 0.1 0.03" or "(0, 0.03), (0.1, 0.03)". */
enum status points_parse(const char *text, struct point_list *points, struct error *error);

/* "t x y angle; t x y angle; ...", or nothing. `joint` goes between two waypoints. */
enum status waypoints_parse(const struct key *key, const char *text, struct hand_path *path,
                            struct error *error);
void waypoints_write(const struct hand_path *path, const char *joint, struct buffer *text);

#endif
