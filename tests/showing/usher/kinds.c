// A kind in C that shows, hides and moderates. It does what a message's type says, to the `player`
// in its body.
#include <tickfield.h>

enum { SEEN_BY, OBEYED };
static const tf_property state[] = {
    [SEEN_BY] = {"seen_by", {.type = TF_TABLE}}, [OBEYED] = {"obeyed", {.type = TF_INTEGER}}};

#define TABLE(...)                                                                                 \
    tf_table(act, (tf_entry[]){__VA_ARGS__}, sizeof((tf_entry[]){__VA_ARGS__}) / sizeof(tf_entry))
#define ENTRY(key, value) ((tf_entry){tf_string(key), value})
#define TEXT(key, text) ENTRY(key, tf_string(text))
#define ITEM(index, value) ((tf_entry){tf_integer(index), value})

static void offer(tf_act *act, tf_id player)
{
    static const char *const choices[] = {"Pie", "Cake"};
    tf_value pie = TABLE(TEXT("key", "pie"), ENTRY("count", tf_integer(3)));
    tf_value cake = TABLE(ENTRY("disabled", tf_boolean(true)));
    tf_value both = TABLE(ITEM(1, pie), ITEM(2, cake));
    tf_panel panel = {.id = "shop", .style = TF_LIST, .choices = choices, .choice_count = 2};
    tf_show_with(act, player, &panel, TABLE(ENTRY("grid", tf_integer(2)), ENTRY("choices", both)));
}

static void sparkle(tf_act *act, tf_id player)
{
    tf_effect(act, TABLE(TEXT("text", "for all")), NULL);
    tf_effect(act, TABLE(TEXT("flash", "#ff0000")), &(tf_ids){&player, 1});
}

static void notify(tf_act *act, tf_id player)
{
    tf_notice(act, TABLE(TEXT("text", "Mind the step")), &(tf_ids){&player, 1});
}

static void dim(tf_act *act, tf_id player)
{
    tf_scene(act, player, TABLE(ENTRY("darkness", tf_float(0.5))));
}

static void misspell(tf_act *act, tf_id player)
{
    tf_scene(act, player, TABLE(ENTRY("darknes", tf_float(0.5))));
}

static void confide(tf_act *act, tf_id player)
{
    tf_set(act, SEEN_BY, TABLE(ITEM(1, tf_integer((int64_t)player))));
}

static void disguise(tf_act *act, tf_id player)
{
    tf_see(act, player, TABLE(TEXT("label", "a guest")));
}

static void vanish(tf_act *act, tf_id player)
{
    tf_see(act, player, tf_boolean(false));
}

static void appear(tf_act *act, tf_id player)
{
    tf_see(act, player, tf_nil());
}

static void hush(tf_act *act, tf_id player)
{
    tf_mute(act, player, 1);
}

static void eject(tf_act *act, tf_id player)
{
    tf_kick(act, player, "No ticket");
}

typedef struct {
    const char *type;
    void (*carry_out)(tf_act *act, tf_id player);
    bool spares_patrons; // those who have that role
} usher_order_t;

static const usher_order_t orders[] = {
    {"Offer", offer, false},       {"Sparkle", sparkle, false},   {"Notify", notify, false},
    {"Dim", dim, false},           {"Misspell", misspell, false}, {"Confide", confide, false},
    {"Disguise", disguise, false}, {"Vanish", vanish, false},     {"Appear", appear, false},
    {"Hush", hush, true},          {"Eject", eject, true},
};

typedef struct {
    const usher_order_t *order;
    tf_id player;
} plan_t;

static bool gather(const tf_self *self, const tf_world *world, tf_inbox inbox, void *room)
{
    (void)self;
    plan_t *plan = room;
    if (!inbox.count)
        return false;
    const tf_message *last = inbox.messages[inbox.count - 1];
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
        if (strcmp(orders[i].type, tf_message_type(last)) == 0) {
            tf_value player = tf_table_get(tf_message_body(last), "player");
            *plan = (plan_t){&orders[i], (tf_id)player.integer};
            return !(orders[i].spares_patrons && tf_has_role(world, plan->player, "patron"));
        }
    return false;
}

static void update(const tf_self *self, tf_act *act, const void *room)
{
    const plan_t *plan = room;
    tf_set(act, OBEYED, tf_integer(tf_get(self, OBEYED).integer + 1));
    plan->order->carry_out(act, plan->player);
}

static const tf_kind usher = {.name = "usher",
                              .state = state,
                              .state_count = 2,
                              .plan_size = sizeof(plan_t),
                              .gather = gather,
                              .update = update};

const tf_module tickfield_module = {TF_ABI, &usher, 1};
