// Each query against a plain search, from every object of random fields.
#include "base/mix.h"
#include "model/world/store/field.h"
#include "model/world/table.h"
#include "model/world/turn.h"
#include "tests/world/theatre.h"

enum { WIDTH = 9, HEIGHT = 7, CELLS = WIDTH * HEIGHT, SEEDS = 20 };

static void on_random_fields(__typeof__(((theatre_t *)0)->gather) check)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        theatre_t *theatre = theatre_new(WIDTH, HEIGHT);
        theatre->rules.layout_count = 1;
        theatre->layouts[YARD].wrap = seed % 2;
        theatre->gather = check;
        for (int cell = 0; cell < CELLS; cell++)
            theatre->gids[cell] = mix_in(seed, (uint64_t)cell) % 4 == 0;
        theatre_open(theatre);
        for (int cell = 0; cell < CELLS; cell++)
            if (!theatre->gids[cell])
                put(theatre, mix_in(~seed, (uint64_t)cell) % 9 ? ITEM : WALKER, cell % WIDTH,
                    cell / WIDTH);
        tick(theatre);
        assert_true(theatre->seen > 0 && !theatre->faults);
        theatre_close(theatre);
    }
}

static int apart(const theatre_t *theatre, int a, int b, int side)
{
    int distance = abs(a - b);
    return theatre->layouts[YARD].wrap && side - distance < distance ? side - distance : distance;
}

static void check_near(theatre_t *theatre, const tf_self *self, const tf_world *world,
                       __attribute__((unused)) tf_inbox inbox)
{
    for (int radius = 0; radius < 6; radius++) {
        size_t all = 0, walkers = 0;
        for (tf_id id = theatre->yard + 1; about(theatre, id).id; id++) {
            tf_about other = about(theatre, id);
            bool is_near = id != self->id && apart(theatre, other.x, self->x, WIDTH) <= radius &&
                           apart(theatre, other.y, self->y, HEIGHT) <= radius;
            all += is_near;
            walkers += is_near && other.solid;
        }
        assert_int_equal(tf_count(world, radius, "walker"), walkers);
        tf_objects near = tf_near(world, radius, NULL);
        assert_int_equal(near.count, all);
        for (int i = 0, farthest = 0; i < (int)near.count; i++) {
            tf_about other = tf_describe(world, near.objects[i]);
            int dx = apart(theatre, other.x, self->x, WIDTH);
            int dy = apart(theatre, other.y, self->y, HEIGHT);
            assert_true(dx * dx + dy * dy >= farthest);
            farthest = dx * dx + dy * dy;
            theatre->seen++;
        }
    }
}

TEST(near_covers_a_square_without_the_asker_nearest_first)
{
    on_random_fields(check_near);
}

// Steps to each cell, counted from 1; a solid's cell is reached and not crossed.
static void flood(const tf_self *self, const tf_world *world, int *steps)
{
    int queue[CELLS] = {self->y * WIDTH + self->x}, count = 1;
    steps[queue[0]] = 1;
    for (int i = 0; i < count; i++)
        for (unsigned way = 0; way < 4; way++) {
            int x = queue[i] % WIDTH + direction_step(way).x;
            int y = queue[i] / WIDTH + direction_step(way).y;
            int cell = (y + HEIGHT) % HEIGHT * WIDTH + (x + WIDTH) % WIDTH;
            if (tf_is_wall(world, x, y) || steps[cell])
                continue;
            steps[cell] = steps[queue[i]] + 1;
            if (tf_is_free(world, x, y))
                queue[count++] = cell;
        }
}

static void check_paths(theatre_t *theatre, const tf_self *self, const tf_world *world,
                        __attribute__((unused)) tf_inbox inbox)
{
    int steps[CELLS] = {0};
    flood(self, world, steps);
    for (int cell = 0; cell < CELLS; cell++) {
        tf_route route = tf_path(world, cell % WIDTH, cell / WIDTH);
        assert_int_equal(route.found + route.count, steps[cell]);
        tf_point at = {self->x, self->y};
        for (size_t i = 0; i < route.count; at = route.steps[i++]) {
            assert_int_equal(apart(theatre, at.x, route.steps[i].x, WIDTH) +
                                 apart(theatre, at.y, route.steps[i].y, HEIGHT),
                             1);
            assert_true(!i || tf_is_free(world, at.x, at.y));
        }
        assert_true(!route.found || at.y * WIDTH + at.x == cell);
        theatre->seen += route.count;
    }
}

TEST(a_path_is_a_shortest_one_over_free_cells)
{
    on_random_fields(check_paths);
}

static double cost_of(const theatre_t *theatre, int cell)
{
    return 1 + (double)(mix_in(theatre->layouts[YARD].wrap, (uint64_t)cell) % 7) * 0.5;
}

// What a step from a cell costs, or a great deal if it is not allowed. Cell 20 is avoided.
static double step_cost(const theatre_t *theatre, const tf_world *world, tf_point from, int dx,
                        int dy, int goal, bool avoids)
{
    tf_point passed[] = {{from.x + dx, from.y + dy}, {from.x + dx, from.y}, {from.x, from.y + dy}};
    int cells[3];
    for (int i = 0; i < (dx && dy ? 3 : 1); i++) {
        cells[i] = (passed[i].y + HEIGHT) % HEIGHT * WIDTH + (passed[i].x + WIDTH) % WIDTH;
        bool is_open = tf_is_free(world, passed[i].x, passed[i].y) && !(avoids && cells[i] == 20);
        if (tf_is_wall(world, passed[i].x, passed[i].y) || !(is_open || (!i && cells[i] == goal)))
            return 1e9;
    }
    return cost_of(theatre, cells[0]) * (dx && dy ? 1.414 : 1);
}

// Improves every cell from every neighbour until none can be.
static double least_cost(const theatre_t *theatre, const tf_self *self, const tf_world *world,
                         int goal, bool diagonal, bool avoids)
{
    double least[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        least[cell] = cell == self->y * WIDTH + self->x ? 0 : 1e9;
    for (bool improved = true; improved;) {
        improved = false;
        for (int way = 0; way < CELLS * 9; way++) {
            int cell = way / 9, dx = way % 3 - 1, dy = way % 9 / 3 - 1;
            tf_point from = {cell % WIDTH, cell / WIDTH};
            if (least[cell] >= 1e9 || (dx && dy && !diagonal))
                continue;
            double cost = least[cell] + step_cost(theatre, world, from, dx, dy, goal, avoids);
            double *known =
                &least[(from.y + dy + HEIGHT) % HEIGHT * WIDTH + (from.x + dx + WIDTH) % WIDTH];
            improved |= cost < *known;
            *known = cost < *known ? cost : *known;
        }
    }
    return least[goal];
}

static void check_costs(theatre_t *theatre, const tf_self *self, const tf_world *world,
                        __attribute__((unused)) tf_inbox inbox)
{
    tf_cell_cost costs[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        costs[cell] = (tf_cell_cost){cell % WIDTH, cell / WIDTH, cost_of(theatre, cell)};
    tf_path_options options = {.diagonal = self->id % 3,
                               .costs = costs,
                               .cost_count = CELLS,
                               .avoided = &(tf_point){20 % WIDTH, 20 / WIDTH},
                               .avoided_count = 1};
    int goal = (int)tf_random(self, CELLS) - 1;
    bool avoids = least_cost(theatre, self, world, goal, options.diagonal, true) < 1e9;
    double least = least_cost(theatre, self, world, goal, options.diagonal, avoids), cost = 0;
    tf_route route = tf_path_with(world, goal % WIDTH, goal / WIDTH, &options);
    assert_int_equal(route.found, least < 1e9);
    tf_point at = {self->x, self->y};
    for (size_t i = 0; i < route.count; at = route.steps[i++]) {
        int dx = (route.steps[i].x - at.x + WIDTH + 1) % WIDTH - 1,
            dy = (route.steps[i].y - at.y + HEIGHT + 1) % HEIGHT - 1;
        assert_true(abs(dx) <= 1 && abs(dy) <= 1 && (options.diagonal || !dx || !dy));
        cost += step_cost(theatre, world, at, dx, dy, goal, avoids);
    }
    assert_true(!route.found || (at.y * WIDTH + at.x == goal && cost < least + 1e-6));
    theatre->seen += route.count;
}

TEST(a_path_with_options_is_a_cheapest_one_and_cuts_no_corner)
{
    on_random_fields(check_costs);
}

static void cross_the_mud(theatre_t *theatre, __attribute__((unused)) const tf_self *self,
                          const tf_world *world, __attribute__((unused)) tf_inbox inbox)
{
    assert_int_equal(tf_path(world, 2, 0).count, 2);
    assert_int_equal(tf_path_with(world, 2, 0, &(tf_path_options){.cost = "mud"}).count, 4);
    tf_path_options plank = {.cost = "mud", .costs = &(tf_cell_cost){1, 0, 1}, .cost_count = 1};
    assert_int_equal(tf_path_with(world, 2, 0, &plank).count, 2);
    theatre->seen++;
}

// The mud is drawn on cell 1, 0, by a layer that is shifted so far to the right.
static void check_mud(int32_t shift)
{
    arena_t arena = {0};
    theatre_t *theatre = theatre_new(3, 2);
    tf_value mud;
    table_make(&arena, &(tf_entry){tf_string("mud"), tf_float(3.5)}, 1, &mud, &theatre->problem);
    tile_properties_t tileset = {.first_gid = 1, .count = 1, .tables = &mud};
    theatre->rules.layout_count = 1;
    theatre->layouts[YARD].tile_properties = &tileset;
    theatre->layouts[YARD].tile_properties_count = 1;
    theatre->layer.blocks = false;
    theatre->layer.shift.x = shift;
    theatre->gids[1 - shift] = 1;
    theatre->gather = cross_the_mud;
    put(theatre_open(theatre), WALKER, 0, 0);
    tick(theatre);
    assert_int_equal(theatre->seen, 1);
    theatre_close(theatre);
    arena_free(&arena);
}

TEST(a_tile_property_gives_a_cost_unless_the_options_do)
{
    check_mud(0);
}

TEST(a_tile_of_a_shifted_layer_costs_where_it_is_drawn)
{
    check_mud(1);
}

// The text has a byte for each pair of cells: 0 until the first of the two has looked.
static void check_sight(theatre_t *theatre, const tf_self *self, const tf_world *world,
                        __attribute__((unused)) tf_inbox inbox)
{
    while (theatre->text.count < (size_t)CELLS * CELLS)
        vector_push(&theatre->text, 0);
    int own = self->y * WIDTH + self->x;
    for (int cell = 0; cell < CELLS; cell++) {
        bool sees = tf_sees(world, cell % WIDTH, cell / WIDTH);
        int answer = theatre->text.items[cell * CELLS + own];
        assert_true(!answer || answer == 1 + sees);
        theatre->text.items[own * CELLS + cell] = 1 + sees;
        theatre->seen += answer == 1;
    }
    if (self->x + 2 < WIDTH)
        assert_int_equal(tf_sees(world, self->x + 2, self->y),
                         !tf_is_wall(world, self->x + 1, self->y));
}

TEST(sight_stops_at_walls_and_is_the_same_from_either_end)
{
    on_random_fields(check_sight);
}

// A walker's Gather, which leaves in `seen` the work of the theatre's own gather function.
static void gather_and_count_work(void *context, turn_t *turn)
{
    theatre_t *theatre = context;
    while (turn_next_gather(turn)) {
        theatre->gather(theatre, turn_self(turn), turn_world(turn), turn_inbox(turn));
        theatre->seen = turn_take_work(turn);
    }
}

static theatre_t *theatre_that_counts_work(rules_version_t version)
{
    theatre_t *theatre = theatre_new(64, 64);
    theatre->rules.version = version;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        theatre->kinds[kind].gather = kind == WALKER ? gather_and_count_work : NULL;
    return theatre_open(theatre);
}

static void count_items(__attribute__((unused)) theatre_t *theatre,
                        __attribute__((unused)) const tf_self *self, const tf_world *world,
                        __attribute__((unused)) tf_inbox inbox)
{
    assert_int_equal(tf_count(world, 60, "item"), 1);
}

TEST(objects_in_other_fields_cost_a_query_nothing_except_in_an_old_save)
{
    for (rules_version_t version = RULES_NEWEST; version <= RULES_0_1; version++) {
        theatre_t *theatre = theatre_that_counts_work(version);
        theatre->gather = count_items;
        put(theatre, WALKER, 9, 9);
        put(theatre, ITEM, 9, 12);
        tick(theatre);
        assert_int_equal(theatre->seen, 2);
        for (int i = 0; i < 3000; i++)
            put_in(theatre, ITEM, world_find_field(theatre->world, "cellar"));
        tick(theatre);
        assert_int_equal(theatre->seen, version == RULES_0_1 ? 64 * 64 / 8 + 2 : 2);
        theatre_close(theatre);
    }
}

static void seek_corner(__attribute__((unused)) theatre_t *theatre,
                        __attribute__((unused)) const tf_self *self, const tf_world *world,
                        __attribute__((unused)) tf_inbox inbox)
{
    assert_false(tf_path(world, 63, 63).found);
}

TEST(a_search_for_a_walled_in_cell_ends_early_except_in_an_old_save)
{
    for (rules_version_t version = RULES_NEWEST; version <= RULES_0_1; version++) {
        theatre_t *theatre = theatre_that_counts_work(version);
        theatre->gather = seek_corner;
        put(theatre, WALKER, 0, 0);
        put(theatre, HERO, 62, 63);
        put(theatre, HERO, 63, 62);
        tick(theatre);
        assert_int_equal(theatre->seen, 4 * (version == RULES_0_1 ? 64 * 64 - 3 : 35));
        theatre_close(theatre);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_covers_a_square_without_the_asker_nearest_first),
        cmocka_unit_test(a_path_is_a_shortest_one_over_free_cells),
        cmocka_unit_test(a_tile_property_gives_a_cost_unless_the_options_do),
        cmocka_unit_test(a_tile_of_a_shifted_layer_costs_where_it_is_drawn),
        cmocka_unit_test(a_path_with_options_is_a_cheapest_one_and_cuts_no_corner),
        cmocka_unit_test(objects_in_other_fields_cost_a_query_nothing_except_in_an_old_save),
        cmocka_unit_test(a_search_for_a_walled_in_cell_ends_early_except_in_an_old_save),
        cmocka_unit_test(sight_stops_at_walls_and_is_the_same_from_either_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
