#include "output/chart.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum { ROWS = 7, COLUMNS = 60, LABEL_COLUMN = 16 };

struct chart {
    char cells[ROWS][COLUMNS + 1]; /* the bottom row first */
    double low, high, start, end;
};

static size_t place(double value, double low, double high, size_t places)
{
    return (size_t)fmin(fmax(rint((value - low) / (high - low) * (double)(places - 1)), 0),
                        (double)(places - 1));
}

static size_t row_of(const struct chart *chart, double error)
{
    return place(error, chart->low, chart->high, ROWS);
}

static void draw(struct chart *chart, const struct audit *audit)
{
    const double band = audit->band_seconds;
    chart->high = fmax(band, 1e-6);
    for (size_t i = 0; i < audit->series.count; i++) {
        chart->low = fmin(chart->low, audit->series.items[i].error);
        chart->high = fmax(chart->high, audit->series.items[i].error);
    }
    chart->low = chart->low < -1e-6 ? fmin(chart->low, -band) : 0;
    for (size_t row = 0; row < ROWS; row++) {
        const bool edge =
            row == row_of(chart, band) || (chart->low < 0 && row == row_of(chart, -band));
        memset(chart->cells[row], edge ? '.' : ' ', COLUMNS);
    }
    for (size_t i = 0; i < audit->series.count; i++) {
        const struct error_point *point = &audit->series.items[i];
        chart->cells[row_of(chart, point->error)]
                    [place(point->time, chart->start, chart->end, COLUMNS)] = '*';
    }
}

static void show_label(struct screen *screen, const struct chart *chart, size_t row)
{
    double value = 0;
    if (row == 0 || row == ROWS - 1)
        value = row == 0 ? chart->low : chart->high;
    else if (row != row_of(chart, 0))
        return;
    const int32_t decimals = chart->high - chart->low < 0.01 ? 6 : 3;
    screen_right(screen, TONE_FAINT, LABEL_COLUMN - 2, fixed(value, decimals).text);
    screen_text(screen, TONE_FAINT, " s");
}

void show_error_chart(struct screen *screen, const struct audit *audit)
{
    const size_t count = audit->series.count;
    if (count < 2 || audit->series.items[count - 1].time <= audit->series.items[0].time)
        return;
    struct chart chart = {.start = audit->series.items[0].time,
                          .end = audit->series.items[count - 1].time};
    draw(&chart, audit);
    for (size_t row = ROWS; row-- > 0;) {
        char *cells = chart.cells[row];
        for (size_t length = COLUMNS; length > 0 && cells[length - 1] == ' '; length--)
            cells[length - 1] = '\0';
        show_label(screen, &chart, row);
        screen_tab(screen, LABEL_COLUMN + 1);
        screen_text(screen, TONE_FAINT, "|");
        screen_text(screen, TONE_PLAIN, cells);
        screen_line(screen);
    }
    screen_tab(screen, LABEL_COLUMN + 2);
    screen_format(screen, TONE_FAINT, "%s s", trimmed(chart.start, 2).text);
    screen_right(screen, TONE_FAINT, LABEL_COLUMN + COLUMNS, trimmed(chart.end, 2).text);
    screen_text(screen, TONE_FAINT, " s");
    screen_line(screen);
}
