// Parcels between two realms in one process, which the test lands one at a time.
#include "model/command/command.h"
#include "model/command/parcels.h"
#include "schema/codec.h"
#include "tests/support/test.h"

static const char GAME[] =
    "local tf = require 'tickfield'\n"
    "tf.game { player = { field = 'hills', at = { 1, 1 } }, fields = {\n"
    "  town = { width = 4, height = 4 }, hills = { width = 4, height = 4, region = 'north' } } }\n"
    "tf.kind('player', { update = function(_, act, inbox)\n"
    "  for _, message in ipairs(inbox) do\n"
    "    if message.type == 'Quit' then act:remove() end\n"
    "  end\n"
    "end, gather = function(_, _, inbox) return inbox end })\n";

static void ignore_command(void *context, const call_t *call, bool done)
{
    (void)context;
    (void)call;
    (void)done;
}

static void submit(realm_t *realm, role_t role, account_t *account, Tf__Command command)
{
    const command_env_t env = {.realm = realm, .executed = ignore_command};
    problem_t refusal;
    call_t call = {
        .env = &env, .command = &command, .role = role, .account = account, .refusal = &refusal};
    if (!command_submit(&call))
        fail_msg("%s", refusal.text);
}

// The next that the receiver lacks, borrowed from the sender. Its number is 0 if there is none.
static Tf__Parcel next_parcel(const realm_t *sender, const char *from, const realm_t *receiver,
                              const char *to)
{
    const partner_t *made = ledger_find(&sender->ledger, to);
    const partner_t *landed = ledger_find(&receiver->ledger, from);
    uint64_t number = landed ? landed->landed.count + 1 : 1;
    if (!made || number > made->made.count)
        return (Tf__Parcel){0};
    const owed_parcel_t *owed = partner_parcel(made, number);
    return (Tf__Parcel){.from = (char *)from,
                        .number = number,
                        .chain = owed->chain,
                        .contents = codec_binary(buffer_bytes(&owed->contents))};
}

// Returns whether there was one.
static bool land_one(const realm_t *sender, const char *from, realm_t *receiver, const char *to)
{
    Tf__Parcel parcel = next_parcel(sender, from, receiver, to);
    if (parcel.number)
        submit(receiver, ROLE_REGION, NULL,
               (Tf__Command){.verb_case = TF__COMMAND__VERB_PARCEL, .parcel = &parcel});
    return parcel.number;
}

static void found_both(realm_t *home, realm_t *north)
{
    problem_t problem;
    files_t *files = files_new();
    files_add(files, "game.lua", (bytes_t){(const uint8_t *)GAME, strlen(GAME)});
    edition_t *edition = edition_load(files, &(words_t){0}, false, RULES_NEWEST, &problem);
    world_t *world =
        edition->game ? world_new(game_rules(edition->game), 1, &home->host, &problem) : NULL;
    if (!world)
        fail_msg("%s", problem.text);
    realm_install(home, world, edition);
    parcels_dispatch(&(command_env_t){.realm = home});
    Tf__Parcel founding = next_parcel(home, DEFAULT_REGION, north, "north");
    assert_true(parcel_found(north, edition, &founding, &problem));
    edition_release(&edition);
}

static void tick(realm_t *realm)
{
    assert_true(world_tick(realm->world, &(problem_t){""}));
    parcels_dispatch(&(command_env_t){.realm = realm});
}

TEST(the_name_of_a_player_that_the_game_removes_abroad_is_never_free)
{
    realm_t home = {0}, north = {0};
    found_both(&home, &north);
    uint8_t secret[SECRET_HASH_SIZE] = {7};
    Tf__Join join = TF__JOIN__INIT;
    join.name = "Ada";
    join.session = 1;
    join.secret_hash = (ProtobufCBinaryData){sizeof secret, secret};
    submit(&home, ROLE_GATEWAY, NULL,
           (Tf__Command){.verb_case = TF__COMMAND__VERB_JOIN, .join = &join});
    while (land_one(&home, DEFAULT_REGION, &north, "north"))
        tick(&north);
    assert_true(roster_find(&home.roster, "Ada")->is_far);

    submit(&north, ROLE_GATEWAY, roster_find(&north.roster, "Ada"),
           (Tf__Command){.verb_case = TF__COMMAND__VERB_LEAVE, .leave = &(Tf__Leave){.bye = true}});
    tick(&north);
    assert_null(roster_find(&north.roster, "Ada"));
    while (land_one(&north, "north", &home, DEFAULT_REGION))
        assert_non_null(roster_find(&home.roster, "Ada"));
    const account_t *account = roster_find(&home.roster, "Ada");
    assert_false(account->is_far);
    assert_memory_equal(account->secret_hash, secret, sizeof secret);
    realm_clear(&home);
    realm_clear(&north);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_name_of_a_player_that_the_game_removes_abroad_is_never_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
