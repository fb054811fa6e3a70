/* The text of the style sheets and of tables.js, which embed.sh turns into C at build time. */
#ifndef TICKTRACE_OUTPUT_HTML_ASSETS_H
#define TICKTRACE_OUTPUT_HTML_ASSETS_H

extern const char report_css[];
extern const char tables_js[];

#endif
