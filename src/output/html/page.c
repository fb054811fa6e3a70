#include "config.h"

#include "output/html/page.h"

#include "output/html/assets.h"

#include <nettle/base64.h>
#include <nettle/sha2.h>
#include <string.h>

/* Adds a Content-Security-Policy directive that allows one inline element, by its hash. */
static void add_source(struct buffer *out, const char *directive, const char *content)
{
    struct sha256_ctx context;
    uint8_t hash[SHA256_DIGEST_SIZE];
    char text[BASE64_ENCODE_RAW_LENGTH(SHA256_DIGEST_SIZE) + 1] = "";
    sha256_init(&context);
    sha256_update(&context, strlen(content), (const uint8_t *)content);
    sha256_digest(&context, sizeof hash, hash);
    base64_encode_raw(text, sizeof hash, hash);
    html(out, "; %s 'sha256-%s'", directive, text);
}

void page_open(struct buffer *out, const char *command, const char *title, bool has_script)
{
    html(out, "<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
              "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
              "base-uri 'none'; form-action 'none'; img-src data:");
    add_source(out, "style-src", report_css);
    if (has_script)
        add_source(out, "script-src", tables_js);
    /* The empty icon keeps a browser from requesting favicon.ico. */
    html(out,
         "\">\n<meta name=viewport content='width=device-width,initial-scale=1'>\n"
         "<link rel=icon href='data:,'>\n<title>%s - ticktrace %s</title>\n",
         title, command);
    buffer_format(out, "<style>%s</style>\n", report_css);
    if (has_script)
        buffer_format(out, "<script>%s</script>\n", tables_js);
    html(out, "</head>\n<body>\n<header><p class=kind>ticktrace %s</p><h1>%s</h1>\n", command,
         title);
}

void page_close(struct buffer *out)
{
    html(out, "<footer>Made by %s.</footer>\n</body>\n</html>\n", PACKAGE_STRING);
}

void section_open(struct buffer *out, const char *title)
{
    html(out, "\n<section><h2>%s</h2>\n", title);
}

void outcome_open(struct buffer *out, enum tone tone, const char *word, const char *sentence)
{
    html(out, "\n<section class='outcome %s'><p>", tone_class(tone));
    if (word)
        add_badge(out, tone, word);
    html(out, " %s</p>\n", sentence);
}

void add_badge(struct buffer *out, enum tone tone, const char *word)
{
    html(out, "<span class='badge %s'>%s</span>", tone_class(tone), word);
}

void add_tile(struct buffer *out, const char *name, enum tone tone, const char *value,
              const char *remark)
{
    html(out, "<div><small>%s</small><b class=%s>%s</b><small>%s</small></div>\n", name,
         tone_class(tone), value, remark);
}

void add_fact(struct buffer *out, const char *name, const char *value)
{
    if (value)
        html(out, "<dt>%s</dt><dd>%s</dd>\n", name, value);
}

void add_finding(struct buffer *out, enum tone tone, const char *badge, const char *code,
                 const char *place, const char *message)
{
    html(out, "<p class=finding>");
    if (badge)
        add_badge(out, tone, badge);
    html(out, " <b>%s</b> <small>%s</small> <span>%s</span></p>\n", code, place, message);
}

void add_omission(struct buffer *out, size_t shown, size_t count, const char *things)
{
    if (shown < count)
        html(out, "<p class=aside>These are the first %zu of %zu %s.</p>\n", shown, count, things);
}

void add_text_section(struct buffer *out, struct buffer *text)
{
    buffer_text(text);
    html(out, "\n<section class=text>");
    for (char *line = (char *)text->bytes, *end; (end = strchr(line, '\n')) != NULL;
         line = end + 1) {
        *end = '\0';
        if (*line == ' ')
            html(out, "<p>%s</p>\n", line);
        else if (*line)
            html(out, "<h3>%s</h3>\n", line);
    }
    html(out, "</section>");
    buffer_free(text);
}
