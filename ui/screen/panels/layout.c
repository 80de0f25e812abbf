#include "ui/screen/panels/layout.h"

#include "ui/screen/panels/card.h"
#include "ui/screen/panels/hud.h"

static void lay_out_hud(panel_layout_t *layout, const Tf__Panel *panel)
{
    hud_draw(layout->canvas, panel, layout->index);
}

// Wide and low, so that the speaker stays in sight.
static void lay_out_dialogue(panel_layout_t *layout, const Tf__Panel *panel)
{
    card_draw(layout->panels, layout->canvas, panel,
              (card_shape_t){.width = 660, .height_percent = 60, .usual = {0, 1}});
}

static void lay_out_list(panel_layout_t *layout, const Tf__Panel *panel)
{
    card_draw(layout->panels, layout->canvas, panel,
              (card_shape_t){.width = 460, .height_percent = 80});
}

static const panel_style_t STYLES[] = {
    [TF__PANEL__STYLE__HUD] = {.lay_out = lay_out_hud},
    [TF__PANEL__STYLE__DIALOGUE] = {.takes_answer = true, .lay_out = lay_out_dialogue},
    [TF__PANEL__STYLE__LIST] = {.takes_answer = true,
                                .known_by_title = true,
                                .lay_out = lay_out_list},
};

const panel_style_t *layout_style(const Tf__Panel *panel)
{
    bool known = (size_t)panel->style < COUNT_OF(STYLES);
    return &STYLES[known ? panel->style : TF__PANEL__STYLE__DIALOGUE];
}

void layout_huds(panels_t *panels, canvas_t *canvas)
{
    for (size_t i = 0; i < panel_count(panels->all); i++) {
        const Tf__Panel *panel = panels->all->open[i];
        panel_layout_t layout = {canvas, panels, (int)i};
        if (!layout_style(panel)->takes_answer)
            layout_style(panel)->lay_out(&layout, panel);
    }
}

void layout_front(panels_t *panels, canvas_t *canvas)
{
    panel_layout_t layout = {.canvas = canvas, .panels = panels};
    panels->card = (rect_t){0};
    if (panels_show_card(panels))
        layout_style(panels->front)->lay_out(&layout, panels->front);
}
