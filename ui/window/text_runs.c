#include "ui/window/text_runs.h"

#include <fribidi.h>
#include <hb.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd };

// A line's characters, as parallel arrays.
typedef struct {
    int count;
    FriBidiChar *codes;
    size_t *starts; // in bytes, and then the line's size
    FriBidiLevel *levels;
} bidi_line_t;

static bidi_line_t decode_line(const char *text, size_t size)
{
    bidi_line_t line = {.codes = memory_new(size, sizeof *line.codes),
                        .starts = memory_new(size + 1, sizeof *line.starts),
                        .levels = memory_new(size, sizeof *line.levels)};
    for (size_t at = 0; at < size; line.starts[++line.count] = at) {
        int32_t code;
        utf8proc_ssize_t step =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(size - at), &code);
        line.codes[line.count] = step > 0 ? (FriBidiChar)code : REPLACEMENT;
        at += step > 0 ? (size_t)step : 1;
    }
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (!fribidi_log2vis(line.codes, line.count, &direction, NULL, NULL, NULL, line.levels))
        memory_exhausted();
    return line;
}

// Spaces, digits and accents belong to no script, and go with what is before them.
static bool is_neutral(hb_script_t script)
{
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
}

static bool extend(text_run_t *run, const text_run_t *next)
{
    if (run->face != next->face || run->level != next->level ||
        (run->script != next->script && !is_neutral(run->script) && !is_neutral(next->script)))
        return false;
    run->size += next->size;
    run->script = is_neutral(run->script) ? next->script : run->script;
    return true;
}

static void reverse(text_run_t *runs, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        text_run_t first = runs[i];
        runs[i] = runs[count - 1 - i];
        runs[count - 1 - i] = first;
    }
}

// Rule L2 of Unicode's bidirectional algorithm, which FriBidi offers only for single characters.
static void put_in_visual_order(text_runs_t *runs)
{
    int highest = 0;
    vector_each (run, runs)
        highest = run->level > highest ? run->level : highest;
    for (int level = highest; level > 0; level--)
        for (size_t start = 0, end; start < runs->count; start = end + 1) {
            for (end = start; end < runs->count && runs->items[end].level >= level;)
                end++;
            reverse(runs->items + start, end - start);
        }
}

text_runs_t text_runs_split(fonts_t *fonts, font_t font, const char *text, size_t size)
{
    bidi_line_t line = decode_line(text, size);
    text_runs_t runs = {0};
    for (int i = 0; i < line.count; i++) {
        text_run_t next = {fonts_face(fonts, font, (int32_t)line.codes[i]), line.starts[i],
                           line.starts[i + 1] - line.starts[i],
                           hb_unicode_script(hb_unicode_funcs_get_default(), line.codes[i]),
                           line.levels[i]};
        if (next.face && (!runs.count || !extend(&runs.items[runs.count - 1], &next)))
            vector_push(&runs, next);
    }
    put_in_visual_order(&runs);
    free(line.codes);
    free(line.starts);
    free(line.levels);
    return runs;
}

void text_runs_prepare(const text_run_t *run)
{
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    char script[5] = "";
    hb_tag_to_string(run->script, script);
    TTF_SetFontDirection(run->face, run->level % 2 ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    TTF_SetFontScriptName(run->face, script);
#else // Ubuntu 22.04
    TTF_SetDirection(run->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    TTF_SetScript((int)run->script);
#endif
}
