#include "ui/presenter/presenter.h"

#include "base/mix.h"
#include "ui/presenter/painter.h"

struct presenter {
    const platform_t *platform;
    screen_t *screen;
    client_art_t *art;
    painter_t painter;

    const canvas_t *canvas; // as last laid out
    uint64_t art_revision;  // as last advanced
    uint64_t painted;       // the fingerprint of what is on show
    int64_t lay_out_at;     // when the draw commands may have changed
    int64_t paint_at;       // when the same draw commands must be painted again
};

static void play(void *context, const char *sound, double volume, double pan)
{
    const presenter_t *presenter = context;
    art_play(presenter->art, sound, volume, pan);
}

// A refusal ends every download, and the screen tells of the refusal instead.
static void take_asset(void *context, const uint8_t *hash, const uint8_t *data, size_t size,
                       const char *failure)
{
    const presenter_t *presenter = context;
    if (!failure)
        art_take_download(presenter->art, hash, (bytes_t){data, size});
    else if (tf_client_state(screen_client(presenter->screen)) != TF_REFUSED)
        art_give_up(presenter->art, hash, failure);
}

static int measure_text(void *context, font_t font, const char *text, size_t size)
{
    const platform_t *platform = ((const presenter_t *)context)->platform;
    return platform->text_width(platform->context, font, text, size);
}

static rect_t measure_image(void *context, const uint8_t *hash)
{
    const presenter_t *presenter = context;
    const texture_t *image = art_image(presenter->art, hash);
    pixel_rect_t bounds = image ? texture_bounds(image) : (pixel_rect_t){0};
    return (rect_t){.w = bounds.width, .h = bounds.height};
}

presenter_t *presenter_new(tf_hub_t *hub, const platform_t *platform, screen_setup_t setup)
{
    presenter_t *presenter = memory_new(1, sizeof *presenter);
    setup.measurer = (measurer_t){presenter, measure_text, measure_image};
    setup.context = presenter;
    setup.play = play;
    setup.asset = take_asset;
    presenter->platform = platform;
    presenter->screen = screen_new(hub, &setup);
    presenter->art = art_new(platform, screen_client(presenter->screen));
    presenter->painter = painter_make(platform, presenter->art);
    return presenter;
}

void presenter_destroy(presenter_t **presenter_address)
{
    presenter_t *presenter = *presenter_address;
    if (!presenter)
        return;
    screen_destroy(&presenter->screen);
    painter_free(&presenter->painter);
    art_destroy(&presenter->art);
    free(presenter);
    *presenter_address = NULL;
}

screen_t *presenter_screen(const presenter_t *presenter)
{
    return presenter->screen;
}

client_art_t *presenter_art(const presenter_t *presenter)
{
    return presenter->art;
}

bool presenter_advance(presenter_t *presenter)
{
    bool more = art_advance(presenter->art);
    const char *failure = art_pop_failure(presenter->art);
    if (failure)
        screen_warn(presenter->screen, failure);
    if (failure || art_revision(presenter->art) != presenter->art_revision)
        presenter->lay_out_at = 0;
    presenter->art_revision = art_revision(presenter->art);
    return more;
}

const canvas_t *presenter_lay_out(presenter_t *presenter, frame_t frame)
{
    const platform_t *platform = presenter->platform;
    const Tf__Game *game = tf_client_view(screen_client(presenter->screen))->game;
    platform->set_text_density(platform->context, frame.density * theme_of(game).text_scale);
    art_describe(presenter->art, &frame);
    presenter->canvas = screen_draw(presenter->screen, &frame);
    presenter->lay_out_at = presenter->canvas->wake;
    return presenter->canvas;
}

bool presenter_paint(presenter_t *presenter)
{
    const canvas_t *canvas = presenter->canvas;
    uint64_t fingerprint = mix_in(canvas_fingerprint(canvas), presenter->art_revision);
    if (fingerprint == presenter->painted && canvas->now < presenter->paint_at)
        return false;
    presenter->paint_at = painter_paint(&presenter->painter, canvas);
    presenter->painted = fingerprint;
    return true;
}

void presenter_invalidate(presenter_t *presenter)
{
    presenter->paint_at = 0;
}

int64_t presenter_due(const presenter_t *presenter)
{
    return presenter->lay_out_at < presenter->paint_at ? presenter->lay_out_at
                                                       : presenter->paint_at;
}
