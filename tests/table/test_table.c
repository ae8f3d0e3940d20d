#include <math.h>

#include "support/shell.h"
#include "support/suite.h"
#include "table/output.h"
#include "table/table.h"

static struct error error;

START_TEST(sorting_keeps_rows_whole_and_equal_rows_in_order)
{
    static const double ROWS[][2] = {{2, 10}, {NAN, 11}, {1, 12}, {2, 13}, {-1, 14}, {1, 15}};
    struct table table = {0};
    ck_assert(table_add(&table, "key") && table_add(&table, "=name"));
    for (int i = 0; i < COUNT_OF(ROWS); i++) {
        assert_ok(table_add_row(&table, ROWS[i], &error), error);
    }
    assert_ok(table_sort(&table, 0, &error), error);
    assert_ok(table_save(&table, "sorted.csv", false, &error), error);
    ck_assert_str_eq(assert_shell(0, "cat sorted.csv"),
                     "key,'=name\n-1,14\n1,12\n1,15\n2,10\n2,13\nNaN,11\n");
    table_free(&table);
}
END_TEST

START_TEST(a_column_that_is_added_late_grows_with_the_rest)
{
    enum {
        ROWS = 50000 /* enough to be saved in several batches */
    };
    struct table table = {0};
    ck_assert(table_add(&table, "a"));
    for (int row = 0; row < ROWS; row++) {
        assert_ok(table_add_row(&table, (double[]){row, -row}, &error), error);
        if (row == 0) {
            ck_assert(table_add(&table, "b"));
        }
    }
    assert_ok(table_save(&table, "long.csv", false, &error), error);
    ck_assert_str_eq(assert_shell(0, "sed -n '1,3p;$p;$=' long.csv"),
                     "a,b\n0,NaN\n1,-1\n49999,-49999\n50001\n");
    table_free(&table);
}
END_TEST

START_TEST(a_file_that_is_extended_is_cut_back_to_what_it_held)
{
    struct row_file file;
    assert_shell(0, "echo old >rows.csv");
    assert_ok(row_file_extend(&file, "rows.csv", &error), error);
    long long size = row_file_size(&file);
    buffer_add(&file.rows, "new\n");
    assert_ok(row_file_send(&file, &error), error);
    ck_assert_str_eq(assert_shell(0, "cat rows.csv"), "old\nnew\n");
    assert_ok(row_file_close(&file, row_file_cut(&file, size, &error), &error), error);
    ck_assert_str_eq(assert_shell(0, "cat rows.csv"), "old\n");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, sorting_keeps_rows_whole_and_equal_rows_in_order);
    tcase_add_test(tests, a_column_that_is_added_late_grows_with_the_rest);
    tcase_add_test(tests, a_file_that_is_extended_is_cut_back_to_what_it_held);
    return "table";
}
