// Colours and font sizes: the screen's own, and those that a game's Theme puts in their place.
// ui/web/page.css repeats the colours that it needs.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "schema/game.pb-c.h"

typedef uint32_t rgba_t; // 0xRRGGBBAA

#define COLOR_BLACK 0x000000ffu
#define COLOR_WHITE 0xffffffffu // as a tint, it changes nothing

#define COLOR_VOID 0x0d1017ffu // where there is no field, or it is out of sight
#define COLOR_GROUND 0x25303effu
#define COLOR_GROUND_LINE 0x2c394affu
#define COLOR_WALL 0x71819bffu
#define COLOR_WALL_FACE 0x4b586effu

#define COLOR_PANEL 0x171c28f4u
#define COLOR_GLASS 0x10141dc4u // a panel that the world shows through
#define COLOR_EDGE 0x46536effu
#define COLOR_RAISED 0x2c3549ffu
#define COLOR_SHADE 0x05070b99u

#define COLOR_TEXT 0xedf0f6ffu
#define COLOR_MUTED 0x9ba7bdffu
#define COLOR_LABEL 0xbfe3ffffu
#define COLOR_ACCENT 0xffcf5cffu
#define COLOR_BAD 0xff8a80ffu
#define COLOR_PAPER 0xfdfaf2ffu
#define COLOR_INK 0x20242effu

typedef enum { FONT_SMALL, FONT_BODY, FONT_BOLD, FONT_TITLE, FONT_MONO, FONT_COUNT } font_t;

// In points, which a dense display makes more than one pixel.
static inline int font_points(font_t font)
{
    static const int points[FONT_COUNT] = {12, 15, 15, 24, 12};
    return points[font];
}

static inline int font_pixels(font_t font, double density)
{
    return (int)lround(font_points(font) * density);
}

// Multiplies the alpha by a share from 0 to 1.
static inline rgba_t rgba_fade(rgba_t color, double share)
{
    return (color & ~0xffu) | (rgba_t)((color & 0xff) * share);
}

// From the protocol's 0xAARRGGBB, in which 0 means none.
static inline rgba_t rgba_from_argb(uint32_t argb, rgba_t if_none)
{
    return argb ? argb << 8 | argb >> 24 : if_none;
}

static inline uint32_t rgba_to_argb(rgba_t color)
{
    return color >> 8 | color << 24;
}

// `share` of the way from one colour to another.
rgba_t rgba_blend(rgba_t from, rgba_t to, double share);

// Reads "#RRGGBB", or returns false.
bool rgba_parse(const char *text, rgba_t *color);

// A bright colour that belongs to a name, the same in every window.
rgba_t rgba_of_name(const char *name);

// How panels, cards and the chat look.
typedef struct {
    rgba_t text, muted, label, accent, bad;
    rgba_t panel, glass, edge;
    rgba_t raised, well; // behind the chosen row; behind an entry or a slot
    bool light;          // the panels are light, and their text dark
    double text_scale;
    const char *frame; // a sprite's name, borrowed from the game; or ""
    uint32_t frame_corner;
} theme_t;

// `game` may be NULL.
theme_t theme_of(const Tf__Game *game);

// A bright colour, darkened if it is to be read on a light panel.
rgba_t theme_readable(const theme_t *theme, rgba_t bright);
