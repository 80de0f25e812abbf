#include "model/exchange/exchange.h"

#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "schema/codec.h"
#include "schema/regions.h"

// An answer is waited for so long, and twice as long after each try.
#define FIRST_PATIENCE (500 * MILLISECOND)
#define LONGEST_PATIENCE (4 * SECOND)
#define TIME_PER_BYTE 1000   // nanoseconds more, so that a slow link can finish a large parcel
#define SILENCE (3 * SECOND) // before a region counts as unreachable

// What may be on its way to one region without a receipt. The last parcel may pass the size.
enum { WINDOW_PARCELS = 1024, WINDOW_SIZE = 4 << 20 };

// A region that cannot allocate a frame never learns of it: ZeroMQ just ends the connection. So the
// sender tells, once so many in a row have ended with parcels on their way.
enum { SUSPICIOUS_BREAKS = 3 };

// What a commit holds of the dealings with one region.
typedef struct {
    uint64_t commit;
    uint64_t made;
    parcel_series_t landed;
} dealings_t;

// All that is not saved about another region.
struct partner_state {
    char *name;
    const partner_t *partner; // NO_DEALINGS until the ledger has it
    dealings_t durable;
    VECTOR(dealings_t) unsaved; // oldest first

    uint64_t heard_run;
    uint64_t sound_run;   // one of its runs that has shown all the receipts that it once gave
    uint64_t refused_run; // one that the log has told of
    bool is_greeted;      // and has not answered
    bool must_greet, must_answer;
    bool was_turned_away;
    uint64_t edition;
    uint64_t refused_parcel; // the number of one that the log has told of

    uint64_t sent;      // the last parcel that is on its way
    bool is_blocked;    // there was no way to it at the last try
    int64_t asked_at;   // when the wait for its answer began; 0 if none is awaited
    int64_t patience;   // for that wait
    int64_t quiet_from; // since when it has been awaited in vain on this connection, or 0
    uint64_t breaks;    // connections that have ended with parcels on their way, since a receipt
    bool is_unreachable;
};

static const partner_t NO_DEALINGS;

static bool is_default(const char *region)
{
    return strcmp(region, DEFAULT_REGION) == 0;
}

static partner_state_t *find(const exchange_t *exchange, const char *region)
{
    vector_each (other, &exchange->partners)
        if (strcmp((*other)->name, region) == 0)
            return *other;
    return NULL;
}

static partner_state_t *find_or_add(exchange_t *exchange, const char *region)
{
    partner_state_t *other = find(exchange, region);
    if (other)
        return other;
    other = memory_new(1, sizeof *other);
    *other = (partner_state_t){
        .name = text_copy(region), .partner = &NO_DEALINGS, .patience = FIRST_PATIENCE};
    vector_push(&exchange->partners, other);
    return other;
}

static void meet_new_partners(exchange_t *exchange)
{
    while (exchange->ledger_partners < exchange->ledger->partners.count) {
        const partner_t *partner = exchange->ledger->partners.items[exchange->ledger_partners++];
        find_or_add(exchange, partner->name)->partner = partner;
    }
}

void exchange_greet(exchange_t *exchange, const char *region)
{
    partner_state_t *other = find_or_add(exchange, region);
    other->is_greeted = other->must_greet = true;
}

const char *exchange_awaited(const exchange_t *exchange)
{
    vector_each (other, &exchange->partners)
        if ((*other)->is_greeted)
            return (*other)->name;
    return NULL;
}

bool exchange_is_unreachable(const exchange_t *exchange, const char *region)
{
    const partner_state_t *other = find(exchange, region);
    return other && other->is_unreachable;
}

void exchange_free(exchange_t *exchange)
{
    vector_each (other, &exchange->partners) {
        vector_free(&(*other)->unsaved);
        free((*other)->name);
        free(*other);
    }
    vector_free(&exchange->partners);
    arena_free(&exchange->arena);
}

// ---- The disk

static dealings_t last_marked(const partner_state_t *other)
{
    return other->unsaved.count ? other->unsaved.items[other->unsaved.count - 1] : other->durable;
}

bool exchange_mark(exchange_t *exchange, uint64_t commit)
{
    meet_new_partners(exchange);
    bool has_new_parcels = false;
    vector_each (place, &exchange->partners) {
        partner_state_t *other = *place;
        dealings_t last = last_marked(other);
        dealings_t now = {commit, other->partner->made.count, other->partner->landed};
        has_new_parcels |= now.made != last.made;
        if (now.made != last.made || now.landed.count != last.landed.count)
            vector_push(&other->unsaved, now);
    }
    return has_new_parcels;
}

bool exchange_owes_receipt(const exchange_t *exchange, uint64_t commit)
{
    vector_each (other, &exchange->partners) {
        dealings_t last = last_marked(*other);
        if (last.commit >= commit && last.landed.count != (*other)->durable.landed.count)
            return true;
    }
    return false;
}

static void note_durable(partner_state_t *other, uint64_t durable)
{
    size_t saved = 0;
    dealings_t *unsaved = other->unsaved.items;
    while (saved < other->unsaved.count && unsaved[saved].commit <= durable)
        saved++;
    if (!saved)
        return;
    other->must_answer |= unsaved[saved - 1].landed.count != other->durable.landed.count;
    other->durable = unsaved[saved - 1];
    other->unsaved.count -= saved;
    memmove(unsaved, unsaved + saved, other->unsaved.count * sizeof *unsaved);
}

// ---- Sending

static Tf__BorderFrame *begin_frame(exchange_t *exchange, const partner_state_t *other)
{
    arena_reset(&exchange->arena);
    Tf__BorderFrame *frame = codec_new(&tf__border_frame__descriptor, &exchange->arena);
    frame->from = (char *)exchange->region;
    frame->to = other->name;
    frame->world = (char *)exchange->world;
    frame->edition = exchange->edition;
    frame->run = exchange->run;
    frame->heard = other->heard_run;
    frame->receipted = other->partner->receipted;
    frame->receipt = codec_new(&tf__receipt__descriptor, &exchange->arena);
    frame->receipt->number = other->durable.landed.count;
    frame->receipt->chain = other->durable.landed.chain;
    return frame;
}

Tf__BorderFrame *exchange_frame(exchange_t *exchange, const char *to)
{
    return begin_frame(exchange, find_or_add(exchange, to));
}

static bool would_land(const exchange_t *exchange, const partner_state_t *other)
{
    return exchange->is_open &&
           (*exchange->world ? exchange->edition == other->edition : is_default(other->name));
}

static size_t size_on_its_way(const partner_state_t *other)
{
    size_t size = 0;
    for (uint64_t number = other->partner->receipted + 1; number <= other->sent; number++)
        size += partner_parcel(other->partner, number)->contents.count;
    return size;
}

// How many of the parcels after `sent` are on disk and fit the window.
static size_t count_sendable(const partner_state_t *other)
{
    uint64_t last = other->sent, limit = other->partner->receipted + WINDOW_PARCELS;
    if (last >= other->durable.made)
        return 0;
    for (size_t size = size_on_its_way(other);
         last < other->durable.made && last < limit && size < WINDOW_SIZE;)
        size += partner_parcel(other->partner, ++last)->contents.count;
    return last - other->sent;
}

static void call(exchange_t *exchange, partner_state_t *other)
{
    size_t count = exchange->is_open ? count_sendable(other) : 0;
    if (!count && !other->must_greet)
        return;
    Tf__BorderFrame *frame = begin_frame(exchange, other);
    frame->greets = other->is_greeted;
    frame->parcels = arena_new(&exchange->arena, count, sizeof(Tf__Parcel *));
    while (frame->n_parcels < count) {
        Tf__Parcel *parcel = codec_new(&tf__parcel__descriptor, &exchange->arena);
        parcel->number = other->sent + 1 + frame->n_parcels;
        const owed_parcel_t *owed = partner_parcel(other->partner, parcel->number);
        parcel->chain = owed->chain;
        parcel->contents = codec_binary(buffer_bytes(&owed->contents));
        frame->parcels[frame->n_parcels++] = parcel;
    }
    other->is_blocked = !exchange->host.call(exchange->host.context, frame);
    if (other->is_blocked)
        return;
    other->sent += count;
    other->must_greet = false;
}

static void answer(exchange_t *exchange, partner_state_t *other)
{
    bool resend = other->was_turned_away && would_land(exchange, other);
    if (!other->must_answer && !resend)
        return;
    Tf__BorderFrame *frame = begin_frame(exchange, other);
    frame->greets = other->is_greeted;
    frame->resend = resend;
    exchange->host.answer(exchange->host.context, frame);
    other->must_answer = false;
    other->was_turned_away &= !resend;
}

static void start_again(partner_state_t *other)
{
    other->sent = other->partner->receipted;
    other->must_greet = other->is_greeted;
    other->is_blocked = false;
    other->asked_at = 0;
}

void exchange_reconnect(exchange_t *exchange, const char *region)
{
    partner_state_t *other = find(exchange, region);
    if (!other)
        return;
    if (other->sent > other->partner->receipted && ++other->breaks == SUSPICIOUS_BREAKS)
        log_line("warning: region %s may lack the memory for %zu bytes of parcels, since the "
                 "connection ends each time that they are sent; they wait here",
                 other->name, size_on_its_way(other));
    start_again(other);
}

static bool is_owed_parcels(const partner_state_t *other)
{
    return other->durable.made > other->partner->receipted;
}

static void lose_patience(exchange_t *exchange, partner_state_t *other, int64_t now)
{
    if (now - other->quiet_from >= SILENCE) {
        if (is_owed_parcels(other) && !other->is_unreachable) {
            log_line("warning: region %s does not answer; what is bound for it waits here",
                     other->name);
            other->is_unreachable = true;
        }
        exchange->host.hang_up(exchange->host.context, other->name);
        other->quiet_from = now;
    }
    if (other->patience < LONGEST_PATIENCE)
        other->patience *= 2;
    start_again(other);
}

static bool is_overdue(const partner_state_t *other, int64_t now)
{
    int64_t late = now - other->asked_at - other->patience;
    return other->asked_at && late >= 0 && late >= (int64_t)size_on_its_way(other) * TIME_PER_BYTE;
}

static void pursue(exchange_t *exchange, partner_state_t *other, int64_t now)
{
    if (!exchange->is_open || other->sent < other->partner->receipted)
        other->sent = other->partner->receipted;
    if (!other->is_greeted && !(exchange->is_open && is_owed_parcels(other))) {
        other->asked_at = other->quiet_from = 0;
        return;
    }
    if (!other->quiet_from)
        other->quiet_from = now;
    if (is_overdue(other, now))
        lose_patience(exchange, other, now);
    if (!other->asked_at)
        other->asked_at = now;
    if (!other->is_blocked)
        call(exchange, other);
}

void exchange_flush(exchange_t *exchange, uint64_t durable, int64_t now)
{
    if (*exchange->refusal.text)
        return;
    vector_each (other, &exchange->partners) {
        note_durable(*other, durable);
        answer(exchange, *other);
        pursue(exchange, *other, now);
    }
}

// ---- Comparing saves

static void give_verdict(exchange_t *exchange, const partner_state_t *other,
                         Tf__BorderFrame__Verdict verdict)
{
    Tf__BorderFrame *frame = begin_frame(exchange, other);
    frame->verdict = verdict;
    exchange->host.answer(exchange->host.context, frame);
}

static bool is_first_refusal(partner_state_t *other, const Tf__BorderFrame *frame)
{
    bool is_first = other->refused_run != frame->run;
    other->refused_run = frame->run;
    return is_first;
}

static bool has_heard_from_any(const ledger_t *ledger)
{
    vector_each (partner, &ledger->partners)
        if ((*partner)->receipted || (*partner)->landed.count)
            return true;
    return false;
}

// The default region decides which of two saves is the stranger. It is its own if that is new, as
// after the loss of its folder.
static void meet_stranger(exchange_t *exchange, partner_state_t *other,
                          const Tf__BorderFrame *frame)
{
    if (!is_default(exchange->region)) {
        if (is_default(other->name) &&
            frame->verdict == TF__BORDER_FRAME__VERDICT__RECEIVER_IS_STRANGER)
            problem_set(&exchange->refusal,
                        "the save of region %s is of another world than the default region's; "
                        "restore the save that belongs here",
                        exchange->region);
        else if (is_default(other->name))
            give_verdict(exchange, other, TF__BORDER_FRAME__VERDICT__NONE);
    } else if (other->partner->made.count && !has_heard_from_any(exchange->ledger)) {
        problem_set(&exchange->refusal,
                    "region %s belongs to a world that was here before this one; restore the "
                    "default region's save or, to begin anew, remove the folders of the others",
                    other->name);
    } else {
        if (is_first_refusal(other, frame))
            log_line("error: region %s has the save of another world, and is refused", other->name);
        give_verdict(exchange, other, TF__BORDER_FRAME__VERDICT__RECEIVER_IS_STRANGER);
    }
}

static parcel_series_t series_of(const Tf__Receipt *receipt)
{
    return (parcel_series_t){receipt->number, receipt->chain};
}

// Parcels and receipts leave only from the disk, so a region that lacks any has lost what it saved.
// That holds however late the frame is.
static void compare_saves(exchange_t *exchange, const partner_state_t *other,
                          const Tf__BorderFrame *frame)
{
    const partner_t *partner = other->partner;
    bool lacks_landed = frame->receipted > partner->landed.count;
    if (!lacks_landed && partner_was_sent(partner, series_of(frame->receipt)))
        return;
    if (!*exchange->world)
        problem_set(&exchange->refusal,
                    "region %s has no save, but region %s has had dealings with it; restore its "
                    "folder, or every region from one backup",
                    exchange->region, other->name);
    else
        problem_set(
            &exchange->refusal,
            "the save of region %s is older than that of region %s: it lacks parcel %" PRIu64
            " %s it. Put its latest save back, or restore every region from one backup",
            exchange->region, other->name, lacks_landed ? frame->receipted : frame->receipt->number,
            lacks_landed ? "from" : "to");
}

// ---- Receiving

static void take_receipt(exchange_t *exchange, partner_state_t *other, Tf__Receipt receipt)
{
    if (!exchange->is_open || receipt.number <= other->partner->receipted)
        return;
    receipt.from = other->name;
    Tf__Command command = TF__COMMAND__INIT;
    command.verb_case = TF__COMMAND__VERB_RECEIPT;
    command.receipt = &receipt;
    problem_t refusal;
    exchange->host.execute(exchange->host.context, &command, &refusal);
    other->asked_at = 0;
    other->breaks = 0;
    other->patience = FIRST_PATIENCE;
}

static void take_parcel(exchange_t *exchange, partner_state_t *other, Tf__Parcel parcel)
{
    parcel.from = other->name;
    if (!ledger_expects(exchange->ledger, &parcel)) {
        other->must_answer = true;
        return;
    }
    Tf__Command command = TF__COMMAND__INIT;
    command.verb_case = TF__COMMAND__VERB_PARCEL;
    command.parcel = &parcel;
    problem_t refusal;
    if (exchange->host.execute(exchange->host.context, &command, &refusal) ||
        other->refused_parcel == parcel.number)
        return;
    other->refused_parcel = parcel.number;
    log_line("error: parcel %" PRIu64 " from region %s cannot land: %s", parcel.number, other->name,
             refusal.text);
}

static void take_parcels(exchange_t *exchange, partner_state_t *other, const Tf__BorderFrame *frame)
{
    for (size_t i = 0; i < frame->n_parcels; i++) {
        if (!would_land(exchange, other)) {
            other->was_turned_away = other->must_answer = true;
            return;
        }
        take_parcel(exchange, other, *frame->parcels[i]);
    }
}

static void note_presence(const exchange_t *exchange, partner_state_t *other,
                          const Tf__BorderFrame *frame, int64_t now)
{
    if (other->is_unreachable)
        log_line("region %s answers again", other->name);
    other->is_unreachable = other->is_blocked = false;
    other->quiet_from = now;
    other->edition = frame->edition;
    if (other->is_greeted && frame->heard == exchange->run) {
        other->is_greeted = other->must_greet = false;
        other->patience = FIRST_PATIENCE;
    }
    if (frame->resend)
        start_again(other);
}

bool exchange_admits(const exchange_t *exchange, const Tf__BorderFrame *frame)
{
    // There is room for names that belong to no region, as after a slip on a command line.
    bool has_room = exchange->partners.count < 2 * (size_t)LIMIT_REGIONS;
    return !*exchange->refusal.text && frame->run && frame->receipt &&
           region_name_is_valid(frame->from) && strcmp(frame->from, exchange->region) != 0 &&
           strcmp(frame->to, exchange->region) == 0 && (has_room || find(exchange, frame->from));
}

bool exchange_take(exchange_t *exchange, const Tf__BorderFrame *frame, int64_t now)
{
    meet_new_partners(exchange);
    partner_state_t *other = find_or_add(exchange, frame->from);
    if (frame->verdict == TF__BORDER_FRAME__VERDICT__SENDER_IS_REFUSED) {
        if (is_first_refusal(other, frame))
            log_line(
                "error: region %s has stopped, since its save is lost or does not go with this "
                "one; what is bound for it waits here",
                other->name);
        return false;
    }
    bool is_stranger =
        *exchange->world && *frame->world && strcmp(frame->world, exchange->world) != 0;
    if (is_stranger)
        meet_stranger(exchange, other, frame);
    else
        compare_saves(exchange, other, frame);
    if (*exchange->refusal.text)
        give_verdict(exchange, other, TF__BORDER_FRAME__VERDICT__SENDER_IS_REFUSED);
    if (*exchange->refusal.text || is_stranger)
        return false;

    other->heard_run = frame->run;
    other->must_answer |= frame->greets;
    // A receipt for less than before is late, or else from a save that has been restored. The
    // answer lets that find out, and meanwhile nothing is taken from it.
    if (frame->receipt->number >= other->partner->receipted)
        other->sound_run = frame->run;
    if (other->sound_run != frame->run) {
        other->must_answer = true;
        return false;
    }
    note_presence(exchange, other, frame, now);
    if (*frame->world) {
        take_receipt(exchange, other, *frame->receipt);
        take_parcels(exchange, other, frame);
    }
    return true;
}
