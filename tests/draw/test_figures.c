/* Canvases, lines, colours, numbers, charts and heat maps. */
#include <string.h>

#include "base/random.h"
#include "draw/chart.h"
#include "draw/panel.h"
#include "draw/pen.h"
#include "support/picture.h"
#include "support/suite.h"

static const struct style STYLE = {COLOUR_PLAIN, 0};

START_TEST(a_part_clips_what_is_drawn_on_it)
{
    struct canvas canvas = picture_new(8, 3, GLYPHS_ASCII);
    struct canvas part = canvas_part(canvas, (struct rect){2, 1, 4, 9});
    canvas_fill(part, (struct rect){-5, -5, 50, 50}, '.', STYLE);
    ck_assert_int_eq(canvas_text(part, -1, 0, STYLE, "abcdefg"), 6);
    ck_assert_str_eq(picture_text(canvas), "\n  bcde\n  ....\n");
    canvas_free(&canvas);
}

START_TEST(text_that_a_terminal_could_misread_is_replaced)
{
    const char *text = "θ°时\033\xff.";
    struct canvas ascii = picture_new(8, 1, GLYPHS_ASCII);
    struct canvas fine = picture_new(8, 1, GLYPHS_FINE);
    canvas_text(ascii, 0, 0, STYLE, text);
    canvas_text(fine, 0, 0, STYLE, text);
    ck_assert_str_eq(picture_text(ascii), "?????.\n");
    ck_assert_str_eq(picture_text(fine), "θ°???.\n");
    canvas_free(&ascii);
    canvas_free(&fine);
}

START_TEST(a_paragraph_breaks_at_spaces_inside_its_box)
{
    struct canvas canvas = picture_new(9, 7, GLYPHS_ASCII);
    struct canvas inside = canvas_box(canvas, "T", STYLE);
    ck_assert_int_eq(canvas_paragraph(inside, 0, STYLE, "the cat sat\nunbreakable"), 4);
    ck_assert_str_eq(picture_text(canvas), "+- T ---+\n|the cat|\n|sat    |\n|unbreak|\n"
                                           "|able   |\n|       |\n+-------+\n");
    canvas_free(&canvas);
}

START_TEST(slope_chooses_the_characters_of_a_line)
{
    static const struct {
        vec2 from, to;
        const char *picture;
    } lines[] = {
        {{1.5, 0}, {1.5, 3}, " |\n |\n |\n"},         {{0, 3}, {3, 0}, "  /\n /\n/\n"},
        {{0, 0}, {6, 3}, "'.\n  '.\n    '.\n"},       {{0, 3}, {9, 0}, "      .-'\n   .-'\n.-'\n"},
        {{-1e6, 1.9}, {1e6, 1.9}, "\n_________\n\n"}, {{0, 0}, {NAN, 2}, "\n\n\n"},
    };
    struct pen pen = {picture_new(9, 3, GLYPHS_ASCII), STYLE, 0};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        canvas_clear(pen.canvas);
        pen_line(&pen, lines[i].from, lines[i].to);
        ck_assert_str_eq(picture_text(pen.canvas), lines[i].picture);
    }
    canvas_free(&pen.canvas);
}

START_TEST(braille_dots_fall_in_their_places)
{
    struct pen pen = {picture_new(3, 1, GLYPHS_FINE), STYLE, 0};
    pen_dot(&pen, (vec2){0.1, 0.1});
    pen_dot(&pen, (vec2){0.9, 0.9});
    pen_line(&pen, (vec2){1.7, 0}, (vec2){1.7, 1});
    ck_assert_str_eq(picture_text(pen.canvas), "⢁⢸\n");
    canvas_free(&pen.canvas);
}

/* Relative luminance, as in WCAG 2, of one of xterm's colours from 16 up. */
static double luminance(int number)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int i = 0, cube = number - 16; i < 3; i++, cube /= 6) {
        int level = number >= 232 ? 10 * (number - 232) + 8 : (cube % 6 ? 55 + 40 * (cube % 6) : 0);
        sum += weights[i] * (level ? pow((level / 255.0 + 0.055) / 1.055, 2.4) : 0);
    }
    return sum;
}

START_TEST(every_colour_stands_out_from_its_background)
{
    for (enum colour colour = 0; colour < COLOUR_COUNT; colour++) {
        if (colour == COLOUR_GLASS || colour == COLOUR_DEEP) {
            continue;
        }
        int dark = palette_number(colour, 256, false);
        int light = palette_number(colour, 256, true);
        ck_assert_msg(dark < 16 || (luminance(dark) + 0.05) / 0.05 >= 3, "%d on black", dark);
        ck_assert_msg(light < 16 || 1.05 / (luminance(light) + 0.05) >= 3, "%d on white", light);
        ck_assert_int_lt(palette_number(colour, 8, false), 8);
        ck_assert_int_eq(palette_number(colour, 0, false), TERMINAL_DEFAULT);
    }
}

START_TEST(numbers_are_short_and_steady)
{
    char label[LABEL_SIZE];
    ck_assert_str_eq(readout(1.5, 4).text, "1.500");
    ck_assert_str_eq(readout(0.00123456, 3).text, "0.00123");
    ck_assert_str_eq(readout_to(-1e-9, 4, 2).text, "0.00");
    ck_assert_str_eq(readout(NAN, 4).text, "-");
    for (int exponent = -40; exponent <= 40; exponent++) {
        ck_assert_uint_le(strlen(readout(-9.87654321 * pow(10, exponent), 4).text), 9);
    }
    tick_label(label, 0.1 + 0.2, 0.1);
    ck_assert_str_eq(label, "0.3");
    tick_label(label, 1000.002, 0.002);
    ck_assert_str_eq(label, "1000.002");
}

START_TEST(a_point_lies_level_with_its_label_and_over_its_tick)
{
    const double x[] = {0, 2, 4, NAN}, y[] = {10, 30, 50, 70};
    struct chart_series series[] = {
        {.name = "film", .kind = SERIES_POINTS, .count = 1, .x = x + 1, .y = y + 1},
        {.name = "last", .kind = SERIES_GHOST, .count = 4, .x = x, .y = y},
    };
    struct canvas canvas = picture_new(47, 13, GLYPHS_ASCII);
    chart_draw(canvas, &(struct chart){.x = {"t (s)", 0, 0}, .series = series, .series_count = 2});
    assert_shows(canvas, "o film  : last");
    assert_shows(canvas, "t (s)");
    assert_lacks(canvas, "70");

    struct canvas below_legend = canvas_part(canvas, (struct rect){0, 1, 47, 12});
    vec2 point = picture_ink(below_legend, "o", COLOUR_SERIES).middle;
    assert_shows(canvas_part(below_legend, (struct rect){0, (int)point.y, 6, 1}), " 30+");
    assert_shows(canvas_part(canvas, (struct rect){(int)point.x, 10, 1, 2}), "+\n2\n");
    canvas_free(&canvas);
}

START_TEST(a_curve_leaves_no_column_empty)
{
    double x[300], y[300];
    for (int i = 0; i < COUNT_OF(x); i++) {
        x[i] = i;
        y[i] = sin(i / 20.0);
    }
    struct chart_series series = {.count = 300, .x = x, .y = y};
    struct canvas canvas = picture_new(70, 12, (enum glyphs)_i);
    chart_draw(canvas, &(struct chart){.series = &series, .series_count = 1});
    for (int column = 6; column < canvas.width - 1; column++) {
        struct canvas strip = canvas_part(canvas, (struct rect){column, 0, 1, 12});
        ck_assert_msg(picture_ink(strip, NULL, COLOUR_SERIES).count > 0, "%s",
                      picture_text(canvas));
    }
    canvas_free(&canvas);
}

START_TEST(a_heat_map_reads_without_colour_and_answers_clicks)
{
    const double values[] = {0, 0.4, NAN, 1, 1, 0};
    struct heatmap map = {"rate", {"spin", 10, 30, 3}, {"fill", 0.2, 0.4, 2}, .values = values};
    struct canvas canvas = picture_new(37, 5, GLYPHS_ASCII);
    heatmap_draw(canvas, &map);
    assert_shows(canvas, "0.4 @@@@@@@@@@@@@@@@@@@@..........\n   0.2 ..........==========\n");
    assert_shows(canvas, "across: spin   up: fill");

    struct heatmap_tile tile;
    ck_assert(heatmap_tile_at(canvas, &map, 17, 2, &tile) && tile.x == 1 && tile.y == 0);
    ck_assert(!heatmap_tile_at(canvas, &map, 6, 2, &tile));
    map.fill_gaps = true;
    heatmap_draw(canvas, &map);
    assert_shows(canvas, "0.2 ..........====================\n");
    canvas_free(&canvas);
}

START_TEST(figures_take_any_numbers_at_any_size)
{
    static const double odd[] = {0, 1, -1, 1e-310, 1e308, -1e308, NAN, INFINITY, 1 + 1e-15, 7e9};
    struct random random = random_seeded(1, 0);
    for (int trial = 0; trial < 3000; trial++) {
        double v[6];
        for (int i = 0; i < COUNT_OF(v); i++) {
            v[i] = odd[random_bits(&random) % COUNT_OF(odd)];
        }
        struct canvas canvas = picture_new(trial % 41, trial % 17, GLYPHS_ASCII);
        struct chart_series series = {"s", trial % 3, (size_t)trial % 4, 0, v, v + 3, v + 1, v + 2};
        chart_draw(canvas, &(struct chart){{"x", 0, 0},
                                           {"y", 0, 0},
                                           .series = &series,
                                           .series_count = 1,
                                           .least_span = trial % 2,
                                           .events = &(struct chart_event){v[0], ""},
                                           .event_count = 1});
        ck_assert_ptr_null(strchr(picture_text(canvas), '?'));
        struct heatmap_tile tile = {1, 1};
        heatmap_draw(canvas, &(struct heatmap){"v",
                                               {"x", v[0], v[1], 3},
                                               {"y", 0, 1, 2},
                                               .values = v,
                                               .fill_gaps = true,
                                               .cursor = &tile,
                                               .best = &tile});
        ck_assert_ptr_null(strchr(picture_text(canvas), '?'));
        canvas_free(&canvas);
    }
}

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, a_part_clips_what_is_drawn_on_it);
    tcase_add_test(tests, text_that_a_terminal_could_misread_is_replaced);
    tcase_add_test(tests, a_paragraph_breaks_at_spaces_inside_its_box);
    tcase_add_test(tests, slope_chooses_the_characters_of_a_line);
    tcase_add_test(tests, braille_dots_fall_in_their_places);
    tcase_add_test(tests, every_colour_stands_out_from_its_background);
    tcase_add_test(tests, numbers_are_short_and_steady);
    tcase_add_test(tests, a_point_lies_level_with_its_label_and_over_its_tick);
    tcase_add_loop_test(tests, a_curve_leaves_no_column_empty, GLYPHS_ASCII, GLYPHS_FINE + 1);
    tcase_add_test(tests, a_heat_map_reads_without_colour_and_answers_clicks);
    tcase_add_test(tests, figures_take_any_numbers_at_any_size);
    return "figures";
}
