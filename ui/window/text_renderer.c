#include "ui/window/text_renderer.h"

#include <math.h>
#include <xxhash.h>

#include "base/map.h"
#include "ui/window/text_runs.h"

// Past either, every cached line is dropped.
enum { MOST_LINES = 16384, MOST_PIXELS = 16 << 20 };

// A run of a line, ready to draw.
typedef struct {
    text_run_t run;
    char *text;
    int width;
    double shrink;        // below 1 for emoji, which are pictures of one large size
    SDL_Texture *texture; // NULL until it is first drawn
} text_piece_t;

typedef struct {
    VECTOR(text_piece_t) pieces;
    int width;
} text_line_t;

struct text_renderer {
    SDL_Renderer *renderer;
    fonts_t *fonts;
    double density;
    map_t lines;
    int64_t pixels;
};

text_renderer_t *text_renderer_new(SDL_Renderer *renderer, problem_t *problem)
{
    text_renderer_t text_renderer = {.renderer = renderer, .fonts = fonts_open(problem)};
    return text_renderer.fonts ? memory_copy(&text_renderer, sizeof text_renderer) : NULL;
}

static void forget(text_renderer_t *text_renderer)
{
    for (map_entry_t *entry = NULL; (entry = map_next(&text_renderer->lines, entry));) {
        text_line_t *line = entry->pointer;
        vector_each (piece, &line->pieces) {
            if (piece->texture)
                SDL_DestroyTexture(piece->texture);
            free(piece->text);
        }
        vector_free(&line->pieces);
        free(line);
    }
    map_free(&text_renderer->lines);
    text_renderer->pixels = 0;
}

void text_renderer_destroy(text_renderer_t **text_renderer)
{
    if (!*text_renderer)
        return;
    forget(*text_renderer);
    fonts_close(&(*text_renderer)->fonts);
    free(*text_renderer);
    *text_renderer = NULL;
}

void text_renderer_set_density(text_renderer_t *text_renderer, double density)
{
    if (density == text_renderer->density)
        return;
    forget(text_renderer);
    fonts_set_density(text_renderer->fonts, text_renderer->density = density);
}

bool text_renderer_set_font(text_renderer_t *text_renderer, bytes_t file, problem_t *problem)
{
    forget(text_renderer);
    return fonts_set_own(text_renderer->fonts, file, problem);
}

static text_piece_t measure_run(const text_run_t *run, const char *line, double size)
{
    text_piece_t piece = {*run, memory_copy(line + run->start, run->size), .shrink = 1};
    if (TTF_FontHeight(run->face) > 2 * size)
        piece.shrink = 1.25 * size / TTF_FontHeight(run->face);
    text_runs_prepare(run);
    TTF_SizeUTF8(run->face, piece.text, &piece.width, NULL);
    piece.width = (int)ceil(piece.width * piece.shrink);
    return piece;
}

static text_line_t *set_line(const text_renderer_t *text_renderer, font_t font, const char *text,
                             size_t size)
{
    text_line_t *line = memory_new(1, sizeof *line);
    text_runs_t runs = text_runs_split(text_renderer->fonts, font, text, size);
    vector_each (run, &runs) {
        text_piece_t piece = measure_run(run, text, font_points(font) * text_renderer->density);
        vector_push(&line->pieces, piece);
        line->width += piece.width;
    }
    vector_free(&runs);
    return line;
}

static text_line_t *find_line(text_renderer_t *text_renderer, font_t font, const char *text,
                              size_t size)
{
    if (text_renderer->lines.count >= MOST_LINES || text_renderer->pixels > MOST_PIXELS)
        forget(text_renderer);
    uint64_t key = XXH3_64bits_withSeed(text, size, font);
    text_line_t *line = map_get_pointer(&text_renderer->lines, key);
    if (!line)
        map_put_pointer(&text_renderer->lines, key,
                        line = set_line(text_renderer, font, text, size));
    return line;
}

int text_renderer_width(text_renderer_t *text_renderer, font_t font, const char *text, size_t size)
{
    return find_line(text_renderer, font, text, size)->width;
}

// By halves, since one large linear step would skip pixels. Takes the surface, and may return NULL.
static SDL_Surface *shrink(SDL_Surface *surface, int width, int height)
{
    while (surface && surface->h > height) {
        SDL_Surface *smaller = SDL_CreateRGBSurfaceWithFormat(0, most(width, surface->w / 2),
                                                              most(height, surface->h / 2), 32,
                                                              surface->format->format);
        if (smaller)
            SDL_SoftStretchLinear(surface, NULL, smaller, NULL);
        SDL_FreeSurface(surface);
        surface = smaller;
    }
    return surface;
}

static void render(text_renderer_t *text_renderer, text_piece_t *piece)
{
    text_runs_prepare(&piece->run);
    SDL_Surface *surface =
        TTF_RenderUTF8_Blended(piece->run.face, piece->text, (SDL_Color){0xff, 0xff, 0xff, 0xff});
    if (surface)
        surface = shrink(surface, piece->width, (int)ceil(surface->h * piece->shrink));
    if (!surface)
        return;
    piece->texture = SDL_CreateTextureFromSurface(text_renderer->renderer, surface);
    text_renderer->pixels += (int64_t)surface->w * surface->h;
    SDL_FreeSurface(surface);
}

static void tint_texture(SDL_Texture *texture, rgba_t color)
{
    SDL_SetTextureColorMod(texture, color >> 24, color >> 16 & 0xff, color >> 8 & 0xff);
    SDL_SetTextureAlphaMod(texture, color & 0xff);
}

void text_renderer_draw(text_renderer_t *text_renderer, const draw_command_t *command)
{
    const text_line_t *line =
        find_line(text_renderer, command->font, command->text, strlen(command->text));
    int x = command->box.x, baseline = canvas_baseline(command);
    vector_each (piece, &line->pieces) {
        if (!piece->texture)
            render(text_renderer, piece);
        if (piece->texture) {
            SDL_Rect place = {
                .x = x, .y = baseline - (int)(TTF_FontAscent(piece->run.face) * piece->shrink)};
            SDL_QueryTexture(piece->texture, NULL, NULL, &place.w, &place.h);
            // An emoji keeps its own colours.
            tint_texture(piece->texture,
                         piece->shrink < 1 ? command->color | ~0xffu : command->color);
            SDL_RenderCopy(text_renderer->renderer, piece->texture, NULL, &place);
        }
        x += piece->width;
    }
}
