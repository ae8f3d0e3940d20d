#include <float.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "support/suite.h"
#include "text/buffer.h"
#include "text/file.h"
#include "text/number.h"
#include "text/units.h"
#include "text/words.h"

START_TEST(numbers_are_spelt_briefly)
{
    static const struct {
        double value;
        const char *text;
    } CASES[] = {
        {0.1, "0.1"},          {240, "240"},
        {-0.0, "0"},           {1.5e-7, "1.5e-07"},
        {0.00025, "0.00025"},  {-12.5, "-12.5"},
        {5.98e24, "5.98e+24"}, {0.1 + 0.2, "0.30000000000000004"},
        {NAN, "NaN"},          {-DBL_MAX, "-1.7976931348623157e+308"},
        {1e15, "1e+15"},       {999999999999999, "999999999999999"},
    };
    char text[NUMBER_SIZE];
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        ck_assert_str_eq(number_format(text, CASES[i].value), CASES[i].text);
    }
    ck_assert_str_eq(number_format_rounded(text, 123456, 3), "123000");
    ck_assert_str_eq(number_format_rounded(text, -0.99996, 4), "-1");
}
END_TEST

START_TEST(every_double_reads_back_exactly)
{
    uint64_t bits = 1;
    for (int i = 0; i < 60000; i++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        double any;
        memcpy(&any, &bits, sizeof any);
        double kinds[] = {any, (double)(bits >> 11) / 1e14, (double)(bits >> 40) / 1e4};
        double value = kinds[i % 3];
        char text[NUMBER_SIZE];
        double read = 0;
        if (isfinite(value) && (!number_parse(number_format(text, value), &read) || read != value ||
                                strtod(text, NULL) != value)) {
            ck_abort_msg("%.17g was written as %s", value, text);
        }
    }
}
END_TEST

START_TEST(numbers_are_read_as_people_write_them)
{
    static const char *const SAME[] = {"-0.025", " −0,025 ", "-2,5E-2", "-.025", "–25e−3"};
    static const char *const BAD[] = {"", "-", ".", "nan", "inf", "0x10", "1e999", "1,", "1.2.3"};
    double value;
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        ck_assert_msg(number_parse(SAME[i], &value) && value == -0.025, "%s", SAME[i]);
    }
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        ck_assert_msg(!number_parse(BAD[i], &value), "%s", BAD[i]);
    }
    ck_assert_str_eq(number_scan("1,5", DECIMAL_POINT, &value), ",5");
}
END_TEST

START_TEST(quantities_become_si)
{
    static const struct {
        const char *text, *unit;
        double value;
    } CASES[] = {
        {"22cm", "m", 0.22},          {"25 G", "kg", 0.025},
        {"90°", "rad", PI / 2},       {"30 %", "", 0.3},
        {"3 rev/s", "rad/s", 6 * PI}, {"1 mPa·s", "Pa s", 0.001},
        {"9,81 m/s²", "m/s^2", 9.81}, {"500 mL", "m^3", 0.0005},
        {"1 g/cm3", "kg/m^3", 1000},  {"2 m s-1", "m/s", 2},
        {"2 N*s/m", "kg/s", 2},       {"4 frames", "frames", 4},
        {"5 1/s", "Hz", 5},           {"2 m^3/(kg s^2)", "N m^2/kg^2", 2},
    };
    static const char *const BAD[] = {"3 kg", "3 furlongs", "1,000", "1 000", "2 m/", "m", "2 1"};
    struct error error;
    double value;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_ok(quantity_parse(CASES[i].text, CASES[i].unit, &value, &error), error);
        ck_assert_msg(value == CASES[i].value, "%s is %.17g", CASES[i].text, value);
    }
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        ck_assert_int_eq(quantity_parse(BAD[i], "m", &value, &error), STATUS_BAD_INPUT);
        ck_assert_ptr_nonnull(strstr(error.message, BAD[i]));
    }
}
END_TEST

#define BYTES(literal) literal, sizeof(literal) - 1

START_TEST(a_mark_or_the_option_names_the_encoding)
{
    static const struct {
        const char *bytes;
        size_t count;
        const char *option, *text, *refusal;
    } CASES[] = {
        {BYTES(""), NULL, "", NULL},
        {BYTES("\xef\xbb\xbfθ\r\n1\r2\r\r\n\x1a"), "gbk", "θ\n1\n2\n", NULL},
        {BYTES("\xff\xfe\xb8\x03\r\0\n\0\x3d\xd8\xa7\xdc"), NULL, "θ\n💧", NULL},
        {BYTES("\xff\xfe\0\0t\0\0\0"), NULL, "t", NULL},
        {BYTES("\0\0\xfe\xff\0\x01\xf4\xa7"), NULL, "💧", NULL},
        {BYTES("\0t\0,\x03\xb8"), "utf-16be", "t,θ", NULL},
        {BYTES("\xca\xb1\xbc\xe4,\xa6\xc8"), "gbk", "时间,θ", NULL},
        {BYTES("Gr\xf6\xdf\x65 \x96 (\xb0)"), "windows-1252", "Größe – (°)", NULL},
        {BYTES("\0t\0,\x03\xb8"), NULL, NULL, "--encoding"},
        {BYTES("\xca\xb1\xbc\xe4,\xa6\xc8"), NULL, NULL, "--encoding gbk"},
        {BYTES("angle (\xb0)"), NULL, NULL, "--encoding windows-1252"},
        {BYTES("\xff\xfet\0\x3d\xd8"), NULL, NULL, "not text in UTF-16LE"},
        {BYTES("PK\3\4 a workbook"), NULL, NULL, "save it as CSV"},
        {BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), NULL, NULL, "not text"},
    };
    struct error error;
    struct buffer text = {0};
    buffer_add(&text, "\xb0"); /* as the library reads it, which has no options */
    ck_assert_int_eq(decode_text(&text, &error), STATUS_BAD_INPUT);
    ck_assert_str_eq(error.message, "this is not text in UTF-8: save it as UTF-8");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_ok(decode_set_encoding(CASES[i].option, &error), error);
        buffer_add_bytes(&text, CASES[i].bytes, CASES[i].count);
        ck_assert_int_eq(decode_text(&text, &error), CASES[i].text ? STATUS_OK : STATUS_BAD_INPUT);
        ck_assert_pstr_eq(text.bytes, CASES[i].text);
        ck_assert(CASES[i].text || strstr(error.message, CASES[i].refusal));
        buffer_free(&text);
    }
}
END_TEST

START_TEST(an_endless_file_is_refused_at_the_limit)
{
    struct buffer bytes = {0};
    struct error error;
    ck_assert_int_eq(file_read("/dev/zero", MEBIBYTE, "a test", &bytes, &error), STATUS_BAD_INPUT);
    ck_assert_str_eq(error.message, "/dev/zero is larger than 1 MiB, the limit for a test");
    ck_assert_ptr_null(bytes.bytes);
}
END_TEST

START_TEST(csv_text_stays_text)
{
    struct buffer row = {0};
    csv_add_text(&row, "=cmd(\"a\",\n1)");
    ck_assert_str_eq(buffer_text(&row), "\"'=cmd(\"\"a\"\", 1)\"");
    buffer_free(&row);
}
END_TEST

START_TEST(words_lose_spaces_and_quotes)
{
    char text[] = "\u00a0 “two words”\u3000\t";
    ck_assert_str_eq(text_unquote(text_trim(text)), "two words");
}
END_TEST

START_TEST(the_nearest_name_is_suggested)
{
    static const char *const NAMES[] = {"flip", "float", "water.fill", "throw.spin", "pendulum"};
    static const char *const CASES[][2] = {
        {"filp", "flip"},     {"spin", "throw.spin"}, {"bottle.fill", "water.fill"},
        {"pend", "pendulum"}, {"zebra", ""},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct suggestion suggestion = suggestion_for(CASES[i][0]);
        for (int j = 0; j < COUNT_OF(NAMES); j++) {
            suggestion_consider(&suggestion, NAMES[j]);
        }
        ck_assert_str_eq(suggestion.best, CASES[i][1]);
    }
}
END_TEST

/* Across the range of the short cuts, and beside powers of two, where the doubles lie unevenly. */
START_TEST(the_short_cuts_agree_with_the_c_library)
{
    uint64_t bits = 1;
    for (int i = 0; i < 30000; i++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        uint64_t whole = i % 3 ? bits >> 11 : (1ULL << 52) + bits % 3 - 1;
        double value = ldexp((double)whole, i % 86 - 92), read = 0;
        char ours[NUMBER_SIZE], theirs[NUMBER_SIZE] = "";
        for (int digits = 15; strtod(theirs, NULL) != value; digits++) {
            snprintf(theirs, sizeof theirs, "%.*g", digits, value);
        }
        if (strcmp(number_format(ours, value), theirs) != 0) {
            ck_abort_msg("%s was written as %s", theirs, ours);
        }
        snprintf(theirs, sizeof theirs, "%llue-%d", (unsigned long long)bits >> i % 12, i % 30);
        if (!number_parse(theirs, &read) || read != strtod(theirs, NULL)) {
            ck_abort_msg("%s was read as %.17g", theirs, read);
        }
    }
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_are_spelt_briefly);
    tcase_add_test(tests, every_double_reads_back_exactly);
    tcase_add_test(tests, numbers_are_read_as_people_write_them);
    tcase_add_test(tests, quantities_become_si);
    tcase_add_test(tests, a_mark_or_the_option_names_the_encoding);
    tcase_add_test(tests, an_endless_file_is_refused_at_the_limit);
    tcase_add_test(tests, csv_text_stays_text);
    tcase_add_test(tests, words_lose_spaces_and_quotes);
    tcase_add_test(tests, the_nearest_name_is_suggested);
    tcase_add_test(tests, the_short_cuts_agree_with_the_c_library);
    return "text";
}
