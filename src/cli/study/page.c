/* A study's page: plain HTML with no script, which needs only the files beside it. */
#include <string.h>

#include "cli/study/study.h"

static const char *const HEADINGS[PART_COUNT] = {
    "How to throw it",          "Which fill, and why",    "Why it lands",
    "Which surface and height", "What to measure better", "Whether to trust it"};

static const char STYLE[] =
    "body { max-width: 52rem; margin: 0 auto; padding: 1rem; font: 1rem/1.5 system-ui, "
    "sans-serif;\n"
    "  color: #1d2733; background: white; overflow-wrap: break-word }\n"
    "h1, h2 { line-height: 1.2 } h2 { margin-top: 2.5rem } a { color: #0b5cad }\n"
    ".finding, .missing { padding: .6rem .9rem; border-left: 4px solid #0072b2; background: "
    "#eef5fb }\n"
    ".missing { border-color: #d55e00; background: #fdf1e8 }\n"
    "figure { margin: 1.5rem 0 } img { display: block; max-width: 100%; margin: 0 auto }\n"
    "figcaption { color: #4a5663; font-size: .9rem }\n"
    "table { border-collapse: collapse } th { text-align: left }\n"
    "th, td { padding: .3rem .9rem .3rem 0; border-bottom: 1px solid #d5dbe1 }\n"
    "pre { padding: .7rem; overflow-x: auto; background: #f4f6f8; font-size: .8rem }\n"
    "summary { cursor: pointer }\n";

static void add_text(struct buffer *html, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"", *text)) {
            buffer_printf(html, "&#%d;", *text);
        } else {
            buffer_add_char(html, *text);
        }
    }
}

void page_text(struct study *study, const char *text)
{
    add_text(&study->parts[study->part].html, text);
}

void page_figure(struct study *study, const char *name, const char *data, const char *caption,
                 const char *cause)
{
    if (cause) {
        page_html(study, "<figure><p class=missing>%s is missing: ", name);
        page_text(study, cause);
        page_html(study, "</p>");
    } else {
        page_html(study, "<figure><a href=%s><img src=%s alt=\"%.*s\"></a>", name, name,
                  (int)strcspn(caption, "."), caption);
    }
    page_html(study, "\n<figcaption>%s Data:", caption);
    for (int length; (length = (int)strcspn(data, " ")); data += length + (data[length] == ' ')) {
        page_html(study, " <a href=%.*s>%.*s</a>", length, data, length, data);
    }
    page_html(study, "</figcaption></figure>\n");
}

void page_write(const struct study *study, struct buffer *html)
{
    buffer_add(html, "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
                     "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
                     "<title>How to flip ");
    add_text(html, study->scene->name);
    buffer_printf(html, "</title>\n<style>\n%s</style>\n<h1>How to flip ", STYLE);
    add_text(html, study->scene->name);
    buffer_add(html, "</h1>\n<p>");
    add_text(html, study->scene->scene.title);
    buffer_printf(
        html,
        "</p>\n<p>A simulated bottle of %.0f ml, %.1f cm high, by bottleflip " BOTTLEFLIP_VERSION
        ". Every range after a rate is its 95 %% interval. The main numbers are in "
        "<a href=summary.csv>summary.csv</a>.</p>\n<ol>\n",
        1e6 * study->capacity, 100 * study->height);
    for (int part = 0; part < PART_COUNT; part++) {
        buffer_printf(html, "<li><a href=#part%d>%s</a>\n", part + 1, HEADINGS[part]);
    }
    buffer_add(html, "</ol>\n");
    for (int part = 0; part < PART_COUNT; part++) {
        buffer_printf(html, "<h2 id=part%d>%d. %s</h2>\n<p class=finding>", part + 1, part + 1,
                      HEADINGS[part]);
        add_text(html, buffer_text(&study->parts[part].findings));
        buffer_add(html, "</p>\n");
        buffer_add_buffer(html, &study->parts[part].html);
        html->failed |= study->parts[part].findings.failed || study->parts[part].commands.failed;
    }
    buffer_add(html, "<h3>The commands that made all this</h3>\n<p>Run them in this folder. For a "
                     "slide, end a figure's name with .png or .pdf instead.</p>\n");
    for (int part = 0; part < PART_COUNT; part++) {
        buffer_printf(html, "<details><summary>%d. %s</summary><pre>\n", part + 1, HEADINGS[part]);
        add_text(html, buffer_text(&study->parts[part].commands));
        buffer_add(html, "</pre></details>\n");
    }
}
