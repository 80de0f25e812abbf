#include "base/map.h"
#include "base/mix.h"
#include "model/publish/publisher.h"
#include "model/world/store/field.h"
#include "schema/codec.h"
#include "tests/world/chaos.h"

// A gateway and its one client, as link.proto and report.proto describe them.
typedef struct {
    audience_t *audience;
    viewer_t *viewer;
    Tf__Focus focus;
    tf_id field;
    map_t objects; // by id: a Tf__Object
    size_t steps, events;
    arena_t arena;
    buffer_t frame;
} test_viewer_t;

static test_viewer_t client_new(publisher_t *publisher, const char *name)
{
    audience_t *audience = audience_new(publisher);
    return (test_viewer_t){.audience = audience, .viewer = viewer_new(audience, 1, name)};
}

static void client_free(test_viewer_t *client)
{
    map_free(&client->objects);
    arena_free(&client->arena);
    vector_free(&client->frame);
}

static bool covers(const Tf__Focus *focus, uint32_t column, uint32_t row)
{
    return column - focus->left < focus->columns && row - focus->top < focus->rows;
}

static void splice_frame(test_viewer_t *client)
{
    Tf__Downlink downlink = TF__DOWNLINK__INIT;
    audience_fill(client->audience, &downlink);
    Tf__Focus had = client->focus;
    client->frame.count = 0;
    if (downlink.n_sights) {
        const Tf__Sight *sight = downlink.sights[0];
        buffer_append(&client->frame, sight->report.data, sight->report.len);
        client->field = sight->field;
        client->focus = sight->focus ? *sight->focus : had;
        had.rows = sight->focus && sight->focus->reset ? 0 : had.rows;
    }
    for (size_t i = 0; i < downlink.n_chunks; i++) {
        const Tf__Chunk *chunk = downlink.chunks[i];
        assert_true(chunk->field == client->field &&
                    covers(&client->focus, chunk->column, chunk->row));
        ProtobufCBinaryData part =
            covers(&had, chunk->column, chunk->row) ? chunk->changes : chunk->whole;
        buffer_append(&client->frame, part.data, part.len);
    }
}

static const Tf__Report *receive(test_viewer_t *client)
{
    splice_frame(client);
    const Tf__Report *report = codec_unpack(&tf__report__descriptor, buffer_bytes(&client->frame),
                                            &client->arena, SIZE_MAX / 2);
    if (report->focus && report->focus->reset)
        map_clear(&client->objects);
    for (size_t i = 0; i < report->n_gone; i++)
        map_remove(&client->objects, report->gone[i]);
    for (size_t i = 0; i < report->n_objects; i++)
        map_put_pointer(&client->objects, report->objects[i]->id, report->objects[i]);
    for (size_t i = 0; i < report->n_steps; i++) {
        Tf__Object *object = map_get_pointer(&client->objects, report->steps[i] / 4);
        object->x += (uint32_t)direction_step(report->steps[i] % 4).x;
        object->y += (uint32_t)direction_step(report->steps[i] % 4).y;
    }
    ids_t outside = {0};
    for (map_entry_t *entry = NULL; (entry = map_next(&client->objects, entry));) {
        const Tf__Object *object = entry->pointer;
        if (!covers(&client->focus, object->x / CHUNK_SIDE, object->y / CHUNK_SIDE))
            vector_push(&outside, object->id);
    }
    vector_each (id, &outside)
        map_remove(&client->objects, *id);
    vector_free(&outside);
    client->steps += report->n_steps;
    client->events += report->n_events;
    return report;
}

static void check_view(const test_viewer_t *client, const theatre_t *theatre)
{
    ids_t ids = {0};
    if (client->field && world_layout(theatre->world, client->field)->width)
        world_list_contents(theatre->world, client->field, &ids);
    size_t visible = 0;
    vector_each (id, &ids) {
        tf_about real = about(theatre, *id);
        if (!covers(&client->focus, (uint32_t)real.x / CHUNK_SIDE, (uint32_t)real.y / CHUNK_SIDE))
            continue;
        const Tf__Object *copy = map_get_pointer(&client->objects, *id);
        assert_non_null(copy);
        assert_at(theatre, *id, copy->x, copy->y);
        assert_int_equal(copy->values[0]->integer, value_of(theatre, *id, COINS).integer);
        assert_int_equal(copy->n_values + copy->n_private_values, 1);
        visible++;
    }
    assert_int_equal(client->objects.count, visible);
    assert_null(client->frame.count ? memmem(client->frame.items, client->frame.count, "sword", 5)
                                    : NULL);
    vector_free(&ids);
}

TEST(a_copy_made_from_reports_equals_the_world)
{
    size_t steps = 0, events = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        theatre_t *theatre = chaos_new(seed, 36, (host_t){.watched = true}, seed % 2);
        publisher_t *publisher = publisher_new();
        test_viewer_t clients[] = {client_new(publisher, chaos_names[0]),
                                   client_new(publisher, NULL)};
        for (uint64_t i = 0; i < 60; i++) {
            uint64_t bits = mix_in(seed, i);
            if (bits % 16 == 0)
                viewer_resync(clients[0].viewer);
            if (bits % 3 == 0)
                viewer_look(clients[1].viewer, &(Tf__Look){.field = bits / 3 % 3,
                                                           .x = (int32_t)(bits >> 8) % 50,
                                                           .y = (int32_t)(bits >> 40) % 50,
                                                           .radius = (bits >> 60) % 12});
            chaos_tick(theatre);
            publisher_run(publisher, theatre->world);
            for (size_t j = 0; j < COUNT_OF(clients); j++) {
                receive(&clients[j]);
                check_view(&clients[j], theatre);
            }
        }
        for (size_t j = 0; j < COUNT_OF(clients); j++) {
            steps += clients[j].steps;
            events += clients[j].events;
            client_free(&clients[j]);
        }
        publisher_destroy(&publisher);
        theatre_close(theatre);
    }
    assert_true(steps > 0 && events > 0);
}

static theatre_t *watched_theatre(void)
{
    theatre_t *theatre = theatre_new(64, 16);
    theatre->host.watched = true;
    return theatre_open(theatre);
}

TEST(a_changed_chunk_is_encoded_once_and_only_if_watched)
{
    theatre_t *theatre = watched_theatre();
    publisher_t *publisher = publisher_new();
    tf_id near = put(theatre, WALKER, 1, 1), far = put(theatre, WALKER, 60, 1);
    for (int i = 0; i < 3; i++) {
        audience_t *audience = audience_new(publisher);
        for (uint64_t connection = 1; connection < 10; connection++)
            viewer_new(audience, connection, NULL);
    }
    publisher_run(publisher, theatre->world);
    assert_int_equal(publisher_encoded(publisher), 1);
    for (tf_id *id = (tf_id[]){near, far, 0}; *id; id++) {
        order(theatre, *id, MOVE, 1, 0);
        tick(theatre);
        publisher_run(publisher, theatre->world);
        assert_int_equal(publisher_encoded(publisher), 2);
    }
    publisher_destroy(&publisher);
    theatre_close(theatre);
}

TEST(an_edit_of_a_hidden_layer_is_never_sent)
{
    for (int hidden = 0; hidden < 2; hidden++) {
        theatre_t *theatre = watched_theatre();
        theatre->layer.hidden = hidden;
        publisher_t *publisher = publisher_new();
        test_viewer_t client = client_new(publisher, NULL);
        tf_id mason = put(theatre, ITEM, 0, 0);
        for (int gid = 1; gid < 3; gid++) { // in a whole view, and then as a change
            order(theatre, mason, SET_TILE, 2, 2, gid);
            tick(theatre);
            publisher_run(publisher, theatre->world);
            assert_int_equal(receive(&client)->n_tiles, !hidden);
        }
        client_free(&client);
        publisher_destroy(&publisher);
        theatre_close(theatre);
    }
}

TEST(private_state_words_and_panels_reach_their_player_alone)
{
    theatre_t *theatre = watched_theatre();
    publisher_t *publisher = publisher_new();
    tf_id ann = player_join(theatre->world, "Ann", &theatre->problem);
    tf_id bo = player_join(theatre->world, "Bo", &theatre->problem);
    test_viewer_t hers = client_new(publisher, "Ann"), his = client_new(publisher, "Bo");
    publisher_run(publisher, theatre->world);
    assert_int_equal(receive(&hers)->focus->reset->player, ann);
    assert_int_equal(receive(&his)->focus->reset->player, bo);

    order(theatre, bo, SAY, ann);
    order(theatre, bo, SHOW, ann);
    order(theatre, bo, SPAWN_IN, ITEM, ann);
    tick(theatre);
    publisher_run(publisher, theatre->world);
    const Tf__Report *report = receive(&hers);
    assert_string_equal(report->events[0]->speaker, "Bo");
    assert_string_equal(report->panels->open[0]->text, "Well?");
    assert_int_equal(report->own->n_objects, 2);
    assert_int_equal(report->own->objects[1]->n_private_values, 1);
    receive(&his);
    assert_int_equal(his.frame.count, 0);

    client_free(&hers);
    client_free(&his);
    publisher_destroy(&publisher);
    theatre_close(theatre);
}

static void step_slowly_once(theatre_t *theatre, const tf_self *self, tf_act *act)
{
    if (self->id == theatre->seen)
        tf_move_with(act, 1, 0, &(tf_move_options){.ticks = self->x ? 0 : 9});
}

TEST(a_step_that_says_its_time_is_sent_whole_with_it)
{
    theatre_t *theatre = theatre_new(8, 8);
    theatre->host.watched = true;
    theatre->update = step_slowly_once;
    theatre->seen = put(theatre_open(theatre), WALKER, 0, 0);
    publisher_t *publisher = publisher_new();
    test_viewer_t client = client_new(publisher, NULL);
    for (unsigned ticks = 0; ticks < 3; ticks++, tick(theatre)) {
        publisher_run(publisher, theatre->world);
        receive(&client);
        const Tf__Object *copy = map_get_pointer(&client.objects, theatre->seen);
        assert_int_equal(copy->x, ticks);
        assert_int_equal(client.steps, ticks == 2);
        assert_true(ticks == 2 || copy->step_ticks == ticks * 9);
    }
    client_free(&client);
    publisher_destroy(&publisher);
    theatre_close(theatre);
}

static const Tf__Report *tick_and_receive(theatre_t *theatre, publisher_t *publisher,
                                          test_viewer_t *client)
{
    tick(theatre);
    publisher_run(publisher, theatre->world);
    return receive(client);
}

static void whisper_in_disguise(theatre_t *theatre, const tf_self *self, tf_act *act)
{
    if (strcmp(tf_about_self(self).kind, "item") != 0)
        return;
    tf_id ann = world_find_player(theatre->world, "Ann");
    tf_see(act, ann, tf_table(act, &(tf_entry){tf_string("label"), tf_string("A chest")}, 1));
    tf_say(act, "Open me", &(tf_ids){(tf_id[]){ann, world_find_player(theatre->world, "Bo")}, 2});
}

TEST(a_line_for_one_player_has_the_label_that_this_player_sees)
{
    theatre_t *theatre = theatre_new(8, 8);
    theatre->host.watched = true;
    theatre->kinds[ITEM].label = "A mimic";
    theatre->update = whisper_in_disguise;
    put(theatre_open(theatre), ITEM, 3, 3);
    assert_true(player_join(theatre->world, "Ann", &theatre->problem));
    assert_true(player_join(theatre->world, "Bo", &theatre->problem));
    publisher_t *publisher = publisher_new();
    test_viewer_t hers = client_new(publisher, "Ann"), his = client_new(publisher, "Bo");
    assert_string_equal(tick_and_receive(theatre, publisher, &hers)->events[0]->speaker, "A chest");
    assert_null(memmem(hers.frame.items, hers.frame.count, "mimic", 5));
    assert_string_equal(receive(&his)->events[0]->speaker, "A mimic");
    client_free(&hers);
    client_free(&his);
    publisher_destroy(&publisher);
    theatre_close(theatre);
}

TEST(in_fog_a_tile_stays_as_it_was_last_seen_and_a_click_finds_nothing_unseen)
{
    theatre_t *theatre = theatre_new(16, 1);
    theatre->host.watched = theatre->rules.fog = true;
    theatre->layer.blocks = false;
    theatre_open(theatre);
    publisher_t *publisher = publisher_new();
    assert_true(player_join(theatre->world, "Ada", &theatre->problem));
    tf_id ada = world_find_player(theatre->world, "Ada"), mason = put(theatre, ITEM, 12, 0);
    test_viewer_t client = client_new(publisher, "Ada");
    tick_and_receive(theatre, publisher, &client);
    assert_true(about(theatre, ada).x < 8);
    // A wall, what the mason lays behind it, and the tile that Ada is then sent, or -1.
    static const int steps[][3] = {{1, 7, -1}, {0, 7, 7}, {0, 7, -1},
                                   {1, 0, -1}, {0, 0, 0}, {0, 0, -1}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        order(theatre, mason, SET_WALL, 8, 0, steps[i][0]);
        order(theatre, mason, SET_TILE, 13, 0, steps[i][1]);
        const Tf__Report *report = tick_and_receive(theatre, publisher, &client);
        int sent = -1;
        for (size_t k = 0; k < report->n_tiles; k++)
            if (report->tiles[k]->x == 13)
                sent = (int)report->tiles[k]->gid;
        assert_int_equal(sent, steps[i][2]);
        assert_int_equal(map_get(&client.objects, mason) != 0, !steps[i][0]);
        assert_true(player_input(theatre->world, ada, &(input_t){"click", true, 12, 0, mason},
                                 &theatre->problem));
        assert_int_equal(strstr(mail(theatre, ada), "object=") != NULL, !steps[i][0]);
    }
    client_free(&client);
    publisher_destroy(&publisher);
    theatre_close(theatre);
}

static void look_east(theatre_t *theatre, const tf_self *self, tf_act *act)
{
    tf_entry cell[] = {{tf_string("x"), tf_integer(200)}, {tf_string("y"), tf_integer(0)}};
    tf_entry camera = {tf_string("camera"), tf_table(act, cell, COUNT_OF(cell))};
    if (tf_about_self(self).id == world_find_player(theatre->world, "Ada"))
        assert_true(tf_scene(act, tf_about_self(self).id, tf_table(act, &camera, 1)));
}

TEST(in_fog_a_wall_between_a_player_and_its_far_camera_counts)
{
    theatre_t *theatre = theatre_new(256, 1);
    theatre->host.watched = theatre->rules.fog = true;
    theatre->update = look_east;
    theatre_open(theatre);
    publisher_t *publisher = publisher_new();
    assert_true(player_join(theatre->world, "Ada", &theatre->problem));
    tf_id mason = put(theatre, ITEM, 200, 0);
    test_viewer_t client = client_new(publisher, "Ada");
    for (int i = 0; i < 4; i++) {
        order(theatre, mason, SET_WALL, 100, 0, i % 2);
        tick_and_receive(theatre, publisher, &client);
        assert_true(client.focus.left > 100 / CHUNK_SIDE);
        assert_int_equal(map_get(&client.objects, mason) == 0, i % 2);
    }
    client_free(&client);
    publisher_destroy(&publisher);
    theatre_close(theatre);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_that_says_its_time_is_sent_whole_with_it),
        cmocka_unit_test(a_copy_made_from_reports_equals_the_world),
        cmocka_unit_test(a_changed_chunk_is_encoded_once_and_only_if_watched),
        cmocka_unit_test(an_edit_of_a_hidden_layer_is_never_sent),
        cmocka_unit_test(private_state_words_and_panels_reach_their_player_alone),
        cmocka_unit_test(a_line_for_one_player_has_the_label_that_this_player_sees),
        cmocka_unit_test(in_fog_a_tile_stays_as_it_was_last_seen_and_a_click_finds_nothing_unseen),
        cmocka_unit_test(in_fog_a_wall_between_a_player_and_its_far_camera_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
