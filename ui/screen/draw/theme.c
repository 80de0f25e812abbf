#include "ui/screen/draw/theme.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/mix.h"

enum { SMALLEST_TEXT = 6, LARGEST_TEXT = 64 }; // points; all that the model allows

// One channel of a pastel colour, whose hue goes from 0 to 6.
static rgba_t channel(double hue, double offset)
{
    double sector = fmod(hue + offset, 6);
    return (rgba_t)(255 - 115 * fmax(0, fmin(1, fmin(sector, 4 - sector))));
}

rgba_t rgba_of_name(const char *name)
{
    uint64_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = mix_in(hash, (uint8_t)*at);
    double hue = (double)(hash % 360) / 60;
    return channel(hue, 5) << 24 | channel(hue, 3) << 16 | channel(hue, 1) << 8 | 0xff;
}

rgba_t rgba_blend(rgba_t from, rgba_t to, double share)
{
    rgba_t result = 0;
    for (int shift = 0; shift < 32; shift += 8)
        result |=
            (rgba_t)lround((from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share)
            << shift;
    return result;
}

bool rgba_parse(const char *text, rgba_t *color)
{
    if (*text != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return false;
    *color = (rgba_t)strtoul(text + 1, NULL, 16) << 8 | 0xff;
    return true;
}

static bool is_light(rgba_t color)
{
    return 3 * (color >> 24) + 6 * (color >> 16 & 0xff) + (color >> 8 & 0xff) > 10 * 0x90;
}

rgba_t theme_readable(const theme_t *theme, rgba_t bright)
{
    return theme->light ? rgba_blend(bright, COLOR_BLACK, 0.55) : bright;
}

// The colours that a game does not set are made to suit those that it does.
static void take_colors(theme_t *theme, const Tf__Theme *chosen)
{
    bool dark_text = chosen->text && !is_light(rgba_from_argb(chosen->text, 0));
    if (chosen->background || dark_text) {
        theme->panel = rgba_from_argb(chosen->background, COLOR_PAPER);
        theme->glass = rgba_fade(theme->panel, 0.85);
    }
    theme->light = is_light(theme->panel);
    theme->text = rgba_from_argb(chosen->text, theme->light ? COLOR_INK : COLOR_TEXT);
    theme->accent = rgba_from_argb(chosen->accent, theme_readable(theme, COLOR_ACCENT));
    theme->bad = theme_readable(theme, COLOR_BAD);
    theme->label = theme_readable(theme, COLOR_LABEL);
    if (chosen->text || chosen->background) {
        rgba_t solid = theme->panel | 0xff;
        theme->muted = rgba_blend(solid, theme->text, 0.68);
        theme->raised = rgba_fade(theme->text, 0.14);
        theme->edge = rgba_blend(solid, theme->text, 0.3);
        theme->well = rgba_blend(solid, theme->light ? COLOR_WHITE : COLOR_BLACK, 0.4);
    }
    theme->edge = rgba_from_argb(chosen->border, theme->edge);
}

theme_t theme_of(const Tf__Game *game)
{
    theme_t theme = {.text = COLOR_TEXT,
                     .muted = COLOR_MUTED,
                     .label = COLOR_LABEL,
                     .accent = COLOR_ACCENT,
                     .bad = COLOR_BAD,
                     .panel = COLOR_PANEL,
                     .glass = COLOR_GLASS,
                     .edge = COLOR_EDGE,
                     .raised = COLOR_RAISED,
                     .well = COLOR_VOID,
                     .text_scale = 1,
                     .frame = ""};
    const Tf__Theme *chosen = game ? game->theme : NULL;
    if (!chosen)
        return theme;
    take_colors(&theme, chosen);
    if (chosen->font_size)
        theme.text_scale =
            fmax(SMALLEST_TEXT, fmin(LARGEST_TEXT, chosen->font_size)) / font_points(FONT_BODY);
    theme.frame = chosen->frame;
    theme.frame_corner = chosen->frame_corner;
    return theme;
}
