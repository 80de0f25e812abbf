#include "ui/window/fonts.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

#include "base/map.h"
#include "base/vector.h"

static const char *const PATTERNS[FONT_COUNT] = {
    [FONT_SMALL] = "DejaVu Sans,sans-serif",     [FONT_BODY] = "DejaVu Sans,sans-serif",
    [FONT_BOLD] = "DejaVu Sans,sans-serif:bold", [FONT_TITLE] = "DejaVu Sans,sans-serif:bold",
    [FONT_MONO] = "DejaVu Sans Mono,monospace",
};

struct fonts {
    FcConfig *config;
    FcFontSet *choices[FONT_COUNT]; // the best first
    map_t faces;                    // from choice * FONT_COUNT + font
    double density;
    buffer_t own; // the game's file, which its faces read from
};

#define OWN_CHOICE UINT32_MAX

static FcFontSet *list_choices(FcConfig *config, const char *name)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (!pattern)
        memory_exhausted();
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcFontSet *choices = FcFontSort(config, pattern, FcTrue, NULL, &(FcResult){0});
    FcPatternDestroy(pattern);
    return choices;
}

fonts_t *fonts_open(problem_t *problem)
{
    if (TTF_Init() != 0) {
        problem_set(problem, "cannot draw text: %s", TTF_GetError());
        return NULL;
    }
    fonts_t *fonts = memory_new(1, sizeof *fonts);
    fonts->config = FcInitLoadConfigAndFonts();
    fonts->density = 1;
    for (font_t font = 0; fonts && font < FONT_COUNT; font++) {
        FcFontSet *choices = fonts->choices[font] = list_choices(fonts->config, PATTERNS[font]);
        if (!choices || !choices->nfont || !fonts_face(fonts, font, 'a')) {
            problem_set(problem, "no font is installed; install DejaVu (fonts-dejavu-core)");
            fonts_close(&fonts);
        }
    }
    return fonts;
}

static void close_faces(fonts_t *fonts)
{
    for (map_entry_t *entry = NULL; (entry = map_next(&fonts->faces, entry));)
        TTF_CloseFont(entry->pointer);
    map_free(&fonts->faces);
}

void fonts_set_density(fonts_t *fonts, double density)
{
    close_faces(fonts);
    fonts->density = density;
}

void fonts_close(fonts_t **fonts_address)
{
    fonts_t *fonts = *fonts_address;
    if (!fonts)
        return;
    close_faces(fonts);
    for (font_t font = 0; font < FONT_COUNT; font++)
        if (fonts->choices[font])
            FcFontSetDestroy(fonts->choices[font]);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    vector_free(&fonts->own);
    TTF_Quit();
    free(fonts);
    *fonts_address = NULL;
}

static bool can_draw(const FcPattern *choice, int32_t character)
{
    FcCharSet *characters;
    FcBool scalable; // as outlines are, and emoji, but not the bitmaps of old terminals
    return FcPatternGetCharSet(choice, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, (FcChar32)character) &&
           FcPatternGetBool(choice, FC_SCALABLE, 0, &scalable) == FcResultMatch && scalable;
}

static TTF_Font *open_face(fonts_t *fonts, font_t font, int choice)
{
    uint64_t key = (uint64_t)choice * FONT_COUNT + font;
    TTF_Font *face = map_get_pointer(&fonts->faces, key);
    const FcPattern *pattern = fonts->choices[font]->fonts[choice];
    FcChar8 *path;
    int index = 0;
    if (face || FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch)
        return face;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    face = TTF_OpenFontIndex((const char *)path, font_pixels(font, fonts->density), index);
    if (face) {
        TTF_SetFontHinting(face, TTF_HINTING_LIGHT);
        map_put_pointer(&fonts->faces, key, face);
    }
    return face;
}

static TTF_Font *open_own_face(fonts_t *fonts, font_t font)
{
    uint64_t key = (uint64_t)OWN_CHOICE * FONT_COUNT + font;
    TTF_Font *face = map_get_pointer(&fonts->faces, key);
    if (face || !fonts->own.count || font == FONT_MONO)
        return face;
    face = TTF_OpenFontRW(SDL_RWFromConstMem(fonts->own.items, (int)fonts->own.count), true,
                          font_pixels(font, fonts->density));
    if (face) {
        // Without hinting, FreeType runs none of the programs that a stranger's font may hold.
        TTF_SetFontHinting(face, TTF_HINTING_NONE);
        map_put_pointer(&fonts->faces, key, face);
    }
    return face;
}

// FreeType would try a dozen more parsers.
static bool is_true_or_open_type(bytes_t file)
{
    return file.size > 4 && (!memcmp(file.data, "\0\1\0\0", 4) || !memcmp(file.data, "OTTO", 4) ||
                             !memcmp(file.data, "true", 4));
}

bool fonts_set_own(fonts_t *fonts, bytes_t file, problem_t *problem)
{
    close_faces(fonts);
    fonts->own.count = 0;
    if (!file.size)
        return true;
    if (!is_true_or_open_type(file))
        return problem_set(problem, "not a TrueType or OpenType font");
    buffer_append(&fonts->own, file.data, file.size);
    if (open_own_face(fonts, FONT_BODY))
        return true;
    fonts->own.count = 0;
    return problem_set(problem, "%s", TTF_GetError());
}

TTF_Font *fonts_face(fonts_t *fonts, font_t font, int32_t character)
{
    TTF_Font *own = open_own_face(fonts, font);
    if (own && TTF_GlyphIsProvided32(own, (Uint32)character))
        return own;
    const FcFontSet *choices = fonts->choices[font];
    for (int choice = 0; choice < choices->nfont; choice++)
        if (can_draw(choices->fonts[choice], character))
            return open_face(fonts, font, choice);
    return open_face(fonts, font, 0);
}
