// Scenery and images from a server that means harm.
#include <math.h>

#include "base/mix.h"
#include "schema/codec.h"
#include "schema/scenery.pb-c.h"
#include "tests/tiled/easel.h"
#include "tests/tiled/expect.h"

static buffer_t honest_scenery(void)
{
    map_sample_t sample = must_load(
        MAP(2, 2,
            SHEET("<tile id='0'><animation><frame tileid='1' duration='9'/></animation></tile>")
                TALL_SHEET LAYER("parallaxx='0.5'", "1,2,11,536870924")                    //
            OBJECTS("<object gid='12' x='9' y='30' width='20' height='9' rotation='30'/>") //
            "<imagelayer repeatx='1' tintcolor='#80ff00'><image source='art.bmp'/></imagelayer>"),
        NULL);
    buffer_t scenery = sample_scenery(&sample);
    sample_free(&sample);
    return scenery;
}

// Sets one number, anywhere in the message, to a value at the edge of what is allowed or past it.
static void spoil(ProtobufCMessage *message, uint64_t chance)
{
    static const double edges[] = {
        0,      1,    2,   -1,   31,    64,     2048,     4096, LIMIT_IMAGE_SIDE,
        -16384, 1e-9, 1e6, 1e11, -1e11, 0x1p31, INFINITY, NAN};
    const ProtobufCMessageDescriptor *type = message->descriptor;
    const ProtobufCFieldDescriptor *field = &type->fields[chance % type->n_fields];
    void *place = (char *)message + field->offset;
    chance = mix(chance);
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        size_t *count = (size_t *)((char *)message + field->quantifier_offset);
        if (field->type == PROTOBUF_C_TYPE_MESSAGE && *count && chance % 8)
            spoil((*(ProtobufCMessage ***)place)[chance / 8 % *count], mix(chance));
        else
            *count /= 2;
        return;
    }
    double edge = edges[chance % COUNT_OF(edges)];
    if (field->type == PROTOBUF_C_TYPE_DOUBLE)
        *(double *)place = edge;
    else if (field->type == PROTOBUF_C_TYPE_FLOAT)
        *(float *)place = (float)edge;
    else if (field->type == PROTOBUF_C_TYPE_BYTES)
        ((ProtobufCBinaryData *)place)->len /= 2;
    else if (field->type != PROTOBUF_C_TYPE_MESSAGE)
        *(uint32_t *)place = isfinite(edge) ? (uint32_t)(int64_t)edge : UINT32_MAX;
    else if (*(void **)place)
        spoil(*(void **)place, chance);
}

TEST(spoiled_scenery_is_refused_or_drawn)
{
    enum { ROUNDS = 3000 };
    buffer_t honest = honest_scenery(), spoiled = {0};
    int drawn = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        arena_t arena = {0};
        Tf__Scenery *scenery =
            codec_unpack(&tf__scenery__descriptor, buffer_bytes(&honest), &arena, SIZE_MAX);
        for (uint64_t i = 0; i <= round % 6; i++)
            spoil(&scenery->base, mix_in(mix(round), i));
        spoiled.count = 0;
        codec_pack(&spoiled, &scenery->base);
        easel_t easel = easel_open(buffer_bytes(&spoiled));
        if (easel.scenery)
            easel_exercise(&easel);
        else
            assert_contains(easel.problem.text, "the scenery is damaged");
        drawn += easel.scenery != NULL;
        easel_close(&easel);
        arena_free(&arena);
    }
    assert_in_range(drawn, ROUNDS / 10, ROUNDS - ROUNDS / 10);
    vector_free(&spoiled);
    vector_free(&honest);
}

static void expect_no_text(const ProtobufCMessageDescriptor *type)
{
    for (unsigned i = 0; i < type->n_fields; i++) {
        assert_int_not_equal(type->fields[i].type, PROTOBUF_C_TYPE_STRING);
        if (type->fields[i].type == PROTOBUF_C_TYPE_MESSAGE)
            expect_no_text(type->fields[i].descriptor);
    }
}

TEST(scenery_has_nowhere_to_name_a_path)
{
    expect_no_text(&tf__scenery__descriptor);
}

#define BYTES(text) ((bytes_t){(const uint8_t *)(text), sizeof(text) - 1})

static void expect_refusal(bytes_t image, const char *message)
{
    problem_t problem;
    assert_null(surface_decode(image, &problem));
    assert_contains(problem.text, message);
}

TEST(images_are_measured_before_they_are_decoded)
{
    expect_refusal(BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0 IEND"),
                   "16384 x 16384 pixels is over the limit");
    expect_refusal(BYTES("\xff\xd8\xff\xe0\0\2\xff\xc0\0\x11\x08\xff\xff\x10\0"),
                   "4096 x 65535 pixels is over the limit");
    expect_refusal(BYTES("GIF89a\1\0\1\0\0\0\0,\0\0\0\0\xff\xff\xff\xff"), "65535 x 65535");
    expect_refusal(BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1 IEND"), "is damaged");
    expect_refusal(BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\4\0\1 IEND"),
                   "1 x 262145 pixels is over the limit");
    expect_refusal(BYTES("RIFF\x16\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0\xff\xff\0\xff\xff\0"),
                   "65536 x 65536");
    expect_refusal(BYTES("RIFF\x17\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0\0\0\0\0\0\0"), "cut short");
    expect_refusal(BYTES("<svg><image href='art.bmp'/></svg>"),
                   "not a PNG, JPEG, GIF, BMP or WebP");
}

TEST(an_image_of_another_size_than_promised_is_refused)
{
    buffer_t scenery = honest_scenery(), art = sample_art();
    easel_t easel = easel_open((bytes_t){0});
    easel.scenery = scenery_open(buffer_bytes(&scenery), &easel.graphics, &easel.problem);
    art.items[22] = 8; // its height
    assert_false(surface_give(easel.scenery, scenery_image_hash(easel.scenery, 0),
                              buffer_bytes(&art), &easel.problem));
    assert_contains(easel.problem.text, "not of the size");
    easel_draw(&easel, (scenery_view_t){0});
    assert_int_equal(easel_pixel(&easel, 20, 4), 0);
    easel_close(&easel);
    vector_free(&art);
    vector_free(&scenery);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spoiled_scenery_is_refused_or_drawn),
        cmocka_unit_test(scenery_has_nowhere_to_name_a_path),
        cmocka_unit_test(images_are_measured_before_they_are_decoded),
        cmocka_unit_test(an_image_of_another_size_than_promised_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
