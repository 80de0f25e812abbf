// Text in scripts that run from right to left or join their letters, with the system's real fonts.
#include "base/file.h"
#include "tests/support/test.h"
#include "ui/window/text_renderer.h"
#include "ui/window/text_runs.h"

static void assert_order(fonts_t *fonts, const char *text, const char *expected)
{
    text_runs_t runs = text_runs_split(fonts, FONT_BODY, text, strlen(text));
    buffer_t order = {0};
    vector_each (run, &runs)
        buffer_format(&order, "[%.*s]", (int)run->size, text + run->start);
    assert_string_equal((char *)order.items, expected);
    vector_free(&order);
    vector_free(&runs);
}

TEST(runs_stand_in_the_order_that_the_first_letter_sets)
{
    fonts_t *fonts = fonts_open(&(problem_t){0});
    assert_order(fonts, "plain, 12", "[plain, 12]");
    assert_order(fonts, "say שלום!", "[say ][שלום][!]");
    assert_order(fonts, "שלום Bob!", "[!][Bob][שלום ]");
    assert_order(fonts, "יש 12 سلام", "[ سلام][12][יש ]");
    fonts_close(&fonts);
}

static int ink_between(const SDL_Surface *surface, int left, int right)
{
    int ink = 0;
    for (int y = 0; y < surface->h; y++)
        for (int x = left; x < right; x++)
            ink += (int)(((const uint32_t *)surface->pixels)[y * surface->w + x] & 0xff);
    return ink;
}

TEST(hebrew_begins_on_the_right_and_arabic_is_joined)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 400, 90, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    text_renderer_t *text = text_renderer_new(renderer, &(problem_t){0});
    text_renderer_set_density(text, 4);

    const char *heavy_then_light = "שש....";
    int width = text_renderer_width(text, FONT_BODY, heavy_then_light, strlen(heavy_then_light));
    text_renderer_draw(
        text,
        &(draw_command_t){
            DRAW_TEXT, {0, 0, width, 84}, COLOR_TEXT, .text = heavy_then_light, .font = FONT_BODY});
    SDL_RenderFlush(renderer);
    assert_true(ink_between(surface, width / 2, width) > 3 * ink_between(surface, 0, width / 2));

    // Alone, this letter has a long tail, which it loses when another follows.
    int alone = text_renderer_width(text, FONT_BODY, "ب", strlen("ب"));
    assert_true(text_renderer_width(text, FONT_BODY, "بببب", strlen("بببب")) < 3 * alone);

    text_renderer_destroy(&text);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

TEST(a_games_font_takes_the_place_of_the_systems_unless_it_is_broken)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 9, 9, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    problem_t problem;
    text_renderer_t *text = text_renderer_new(renderer, &problem);
    text_renderer_set_density(text, 1);
    int usual = text_renderer_width(text, FONT_BODY, "iiii", 4);

    buffer_t file = {0};
    assert_true(file_read("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf", SIZE_MAX, &file,
                          &problem));
    assert_true(text_renderer_set_font(text, buffer_bytes(&file), &problem));
    assert_true(text_renderer_width(text, FONT_BODY, "iiii", 4) > usual * 3 / 2);
    assert_false(text_renderer_set_font(text, (bytes_t){file.items, 100}, &problem));
    assert_false(text_renderer_set_font(text, (bytes_t){file.items + 1, 100}, &problem));
    assert_contains(problem.text, "not a TrueType");
    assert_int_equal(text_renderer_width(text, FONT_BODY, "iiii", 4), usual);

    vector_free(&file);
    text_renderer_destroy(&text);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_stand_in_the_order_that_the_first_letter_sets),
        cmocka_unit_test(hebrew_begins_on_the_right_and_arabic_is_joined),
        cmocka_unit_test(a_games_font_takes_the_place_of_the_systems_unless_it_is_broken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
