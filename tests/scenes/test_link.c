/* The link between two processes. The partner is a child that obeys one letter at a time. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/suite.h"
#include "tui/link.h"

struct partner {
    pid_t id;
    int orders, replies;
};

static char name[32];
static char segment[64];

static void choose_name(void)
{
    snprintf(name, sizeof name, "test-%ld", (long)getpid());
    snprintf(segment, sizeof segment, "/bottleflip-%lu-%s", (unsigned long)geteuid(), name);
}

/* Replies to `o` with the status of opening, `p` with what a poll brings, `k` with what a kick of
 * 0.05 passes on, and `K` with the same for a thousand kicks. `q` quits. */
static void serve(int orders, int replies)
{
    struct link *link = NULL;
    struct error error;
    double momentum = 0;
    for (char order = 0; read(orders, &order, 1) == 1 && order != 'q';) {
        double reply = 0;
        if (order == 'o') {
            reply = link_open(name, &link, &error);
            reply += reply != STATUS_OK && !strstr(error.message, "already joins two") ? 100 : 0;
        } else if (order == 'p') {
            reply = link_poll(link, momentum).impulse;
            momentum += reply;
        }
        for (int kicks = order == 'K' ? 1000 : order == 'k'; kicks > 0; kicks--) {
            double passed = link_pass(link, 0.05);
            momentum += 0.05 - passed;
            reply += passed;
        }
        if (write(replies, &reply, sizeof reply) != sizeof reply) {
            break;
        }
    }
    link_close(link);
    _exit(0);
}

static struct partner start_partner(void)
{
    int orders[2], replies[2];
    ck_assert_int_eq(pipe(orders), 0);
    ck_assert_int_eq(pipe(replies), 0);
    pid_t id = fork();
    ck_assert_int_ge(id, 0);
    if (id == 0) {
        close(orders[1]);
        serve(orders[0], replies[1]);
    }
    close(orders[0]);
    close(replies[1]);
    return (struct partner){id, orders[1], replies[0]};
}

static void send_order(struct partner partner, char order)
{
    ck_assert_int_eq(write(partner.orders, &order, 1), 1);
}

static double await_reply(struct partner partner)
{
    double reply = 0;
    ck_assert_int_eq(read(partner.replies, &reply, sizeof reply), sizeof reply);
    return reply;
}

static double ask(struct partner partner, char order)
{
    send_order(partner, order);
    return await_reply(partner);
}

static void end_partner(struct partner partner, bool by_force)
{
    if (by_force) {
        kill(partner.id, SIGKILL);
    } else {
        send_order(partner, 'q');
    }
    waitpid(partner.id, NULL, 0);
    close(partner.orders);
    close(partner.replies);
}

static struct partner join_partner(void)
{
    struct partner partner = start_partner();
    ck_assert_double_eq(ask(partner, 'o'), STATUS_OK);
    return partner;
}

static struct link *open_link(void)
{
    struct link *link = NULL;
    struct error error;
    assert_ok(link_open(name, &link, &error), error);
    return link;
}

static void close_and_check_removed(struct link *link)
{
    link_close(link);
    ck_assert(shm_open(segment, O_RDONLY, 0) < 0 && errno == ENOENT);
}

static void assert_news(struct link_news news, enum link_state state, const char *words)
{
    ck_assert_int_eq(news.state, state);
    ck_assert_msg(news.message && strstr(news.message, words), "no message with '%s'", words);
}

START_TEST(the_sender_loses_what_the_receiver_gains)
{
    choose_name();
    struct link *link = open_link();
    assert_news(link_poll(link, 0), LINK_WAITING, name);
    ck_assert_double_eq(link_pass(link, 0.05), 0);
    struct partner partner = join_partner();
    assert_news(link_poll(link, 0), LINK_CONNECTED, "Linked");

    double passed = link_pass(link, 0.05);
    ck_assert_double_gt(passed, 0);
    ck_assert_double_eq(link_poll(link, 0.05 - passed).total, 0.05);
    ck_assert_double_eq(ask(partner, 'p'), passed);
    ck_assert_double_eq(link_poll(link, 0.05 - passed).total, 0.05);

    send_order(partner, 'K'); /* and take them while they come */
    double gained = 0;
    for (int i = 0; i < 1000; i++) {
        gained += link_poll(link, 0).impulse;
    }
    double lost = await_reply(partner);
    assert_near(gained + link_poll(link, 0).impulse, lost, 1e-11);
    end_partner(partner, false);
    close_and_check_removed(link);
}
END_TEST

START_TEST(what_a_partner_never_took_comes_back)
{
    choose_name();
    struct link *link = open_link();
    struct partner partner = join_partner();
    double passed = link_pass(link, 0.05);
    double sent = ask(partner, 'k');
    end_partner(partner, _i == 1);
    struct link_news news = link_poll(link, 0);
    assert_news(news, _i ? LINK_PARTNER_DIED : LINK_PARTNER_LEFT, _i ? "killed" : "quit");
    ck_assert_double_eq(news.impulse, passed + sent);

    partner = join_partner();
    assert_news(link_poll(link, 0), LINK_CONNECTED, "Linked");
    ck_assert_double_eq(ask(partner, 'p'), 0);
    end_partner(partner, true);
    close_and_check_removed(link);
}
END_TEST

START_TEST(a_held_bottle_swallows_nothing)
{
    choose_name();
    struct link *link = open_link();
    struct partner partner = join_partner();
    ck_assert_double_eq(ask(partner, 'k'), 0.025);
    link_hold(link, true);
    ck_assert_double_eq(ask(partner, 'k'), 0);
    struct link_news news = link_poll(link, 0);
    ck_assert_double_eq(news.impulse, 0);
    assert_near(news.total, 0.1, 1e-15);
    link_hold(link, false);
    ck_assert_double_eq(link_poll(link, 0).impulse, 0.025);
    end_partner(partner, false);
    close_and_check_removed(link);
}
END_TEST

START_TEST(a_third_process_is_refused)
{
    choose_name();
    struct link *link = open_link();
    struct partner second = join_partner();
    struct partner third = start_partner();
    ck_assert_double_eq(ask(third, 'o'), STATUS_FAILED);
    end_partner(third, false);
    double passed = link_pass(link, 0.05);
    ck_assert_double_eq(ask(second, 'p'), passed);
    end_partner(second, false);
    close_and_check_removed(link);
}
END_TEST

START_TEST(a_stale_segment_is_cleared)
{
    choose_name();
    struct partner first = join_partner();
    struct partner second = join_partner();
    ck_assert_double_gt(ask(second, 'k'), 0);
    end_partner(first, true);
    end_partner(second, true);
    struct link *link = open_link();
    struct link_news news = link_poll(link, 0);
    assert_news(news, LINK_WAITING, "stale");
    ck_assert_double_eq(news.impulse, 0);
    close_and_check_removed(link);
}
END_TEST

START_TEST(the_segment_is_private)
{
    choose_name();
    umask(0);
    struct link *link = open_link();
    int descriptor = shm_open(segment, O_RDWR, 0);
    struct stat facts;
    ck_assert_int_eq(fstat(descriptor, &facts), 0);
    ck_assert_int_eq(facts.st_mode & 0777, 0600);

    fchmod(descriptor, 0666);
    close(descriptor);
    struct link *other = NULL;
    struct error error;
    ck_assert_int_eq(link_open(name, &other, &error), STATUS_FAILED);
    ck_assert_ptr_nonnull(strstr(error.message, "not private"));
    close_and_check_removed(link);
}
END_TEST

START_TEST(a_bad_name_is_refused)
{
    const char *const names[] = {"", "a/b", "a\\b", "two words"};
    struct link *link = NULL;
    struct error error;
    ck_assert_int_eq(link_open(names[_i], &link, &error), STATUS_BAD_INPUT);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, the_sender_loses_what_the_receiver_gains);
    tcase_add_loop_test(tests, what_a_partner_never_took_comes_back, 0, 2);
    tcase_add_test(tests, a_held_bottle_swallows_nothing);
    tcase_add_test(tests, a_third_process_is_refused);
    tcase_add_test(tests, a_stale_segment_is_cleared);
    tcase_add_test(tests, the_segment_is_private);
    tcase_add_loop_test(tests, a_bad_name_is_refused, 0, 4);
    return "link";
}
