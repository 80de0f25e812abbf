#include "model/exchange/ledger.h"

#include <string.h>
#include <xxhash.h>

#include "base/mix.h"
#include "base/text.h"
#include "schema/codec.h"

static partner_t *find(const ledger_t *ledger, const char *region)
{
    vector_each (partner, &ledger->partners)
        if (strcmp((*partner)->name, region) == 0)
            return *partner;
    return NULL;
}

static partner_t *find_or_add(ledger_t *ledger, const char *region)
{
    partner_t *partner = find(ledger, region);
    if (partner)
        return partner;
    partner = memory_new(1, sizeof *partner);
    partner->name = text_copy(region);
    vector_push(&ledger->partners, partner);
    return partner;
}

const partner_t *ledger_find(const ledger_t *ledger, const char *region)
{
    return find(ledger, region);
}

uint64_t ledger_traffic(const ledger_t *ledger)
{
    uint64_t traffic = 0;
    vector_each (partner, &ledger->partners)
        traffic += (*partner)->made.count + (*partner)->landed.count;
    return traffic;
}

static void extend(parcel_series_t *series, bytes_t contents)
{
    series->count++;
    series->chain = mix_in(series->chain, XXH3_64bits(contents.data, contents.size));
}

void ledger_post(ledger_t *ledger, const char *to, buffer_t *contents)
{
    partner_t *partner = find_or_add(ledger, to);
    owed_parcel_t parcel = {partner->made.chain, *contents};
    *contents = (buffer_t){0};
    vector_push(&partner->owed, parcel);
    partner->owed_size += parcel.contents.count;
    extend(&partner->made, buffer_bytes(&parcel.contents));
}

bool ledger_expects(const ledger_t *ledger, const Tf__Parcel *parcel)
{
    const partner_t *partner = find(ledger, parcel->from);
    parcel_series_t landed = partner ? partner->landed : (parcel_series_t){0};
    return parcel->number == landed.count + 1 && parcel->chain == landed.chain;
}

void ledger_land(ledger_t *ledger, const Tf__Parcel *parcel)
{
    extend(&find_or_add(ledger, parcel->from)->landed, codec_bytes(parcel->contents));
}

static owed_parcel_t *parcel_at(const partner_t *partner, uint64_t number)
{
    return &partner->owed.items[partner->owed.count - 1 - (partner->made.count - number)];
}

const owed_parcel_t *partner_parcel(const partner_t *partner, uint64_t number)
{
    return parcel_at(partner, number);
}

bool partner_was_sent(const partner_t *partner, parcel_series_t series)
{
    if (series.count >= partner->made.count)
        return series.count == partner->made.count && series.chain == partner->made.chain;
    return series.count < partner->receipted ||
           series.chain == parcel_at(partner, series.count + 1)->chain;
}

bool ledger_take_receipt(ledger_t *ledger, const Tf__Receipt *receipt)
{
    partner_t *partner = find(ledger, receipt->from);
    if (!partner || receipt->number <= partner->receipted ||
        !partner_was_sent(partner, (parcel_series_t){receipt->number, receipt->chain}))
        return false;
    while (partner->receipted < receipt->number) {
        owed_parcel_t *parcel = parcel_at(partner, ++partner->receipted);
        partner->owed_size -= parcel->contents.count;
        vector_free(&parcel->contents);
    }
    size_t left = partner_owed(partner), gone = partner->owed.count - left;
    if (gone > left) {
        memmove(partner->owed.items, partner->owed.items + gone, left * sizeof(owed_parcel_t));
        partner->owed.count = left;
    }
    return true;
}

static Tf__Partner *write_partner(const partner_t *partner, arena_t *arena)
{
    Tf__Partner *record = codec_new(&tf__partner__descriptor, arena);
    record->name = partner->name;
    record->landed = partner->landed.count;
    record->landed_chain = partner->landed.chain;
    record->receipted = partner->receipted;
    record->n_owed = partner_owed(partner);
    record->receipted_chain =
        record->n_owed ? parcel_at(partner, partner->receipted + 1)->chain : partner->made.chain;
    record->owed = arena_new(arena, record->n_owed, sizeof *record->owed);
    for (size_t i = 0; i < record->n_owed; i++)
        record->owed[i] =
            codec_binary(buffer_bytes(&parcel_at(partner, partner->receipted + 1 + i)->contents));
    return record;
}

void ledger_write(const ledger_t *ledger, Tf__Checkpoint *record, arena_t *arena)
{
    record->partners = arena_new(arena, ledger->partners.count, sizeof(Tf__Partner *));
    vector_each (partner, &ledger->partners)
        record->partners[record->n_partners++] = write_partner(*partner, arena);
}

bool ledger_read(ledger_t *ledger, const Tf__Checkpoint *record)
{
    for (size_t i = 0; i < record->n_partners; i++) {
        const Tf__Partner *saved = record->partners[i];
        if (find(ledger, saved->name))
            return false;
        partner_t *partner = find_or_add(ledger, saved->name);
        partner->landed = (parcel_series_t){saved->landed, saved->landed_chain};
        partner->made = (parcel_series_t){saved->receipted, saved->receipted_chain};
        partner->receipted = saved->receipted;
        for (size_t k = 0; k < saved->n_owed; k++) {
            buffer_t contents = {0};
            buffer_append(&contents, saved->owed[k].data, saved->owed[k].len);
            ledger_post(ledger, saved->name, &contents);
        }
    }
    return true;
}

void ledger_free(ledger_t *ledger)
{
    vector_each (place, &ledger->partners) {
        partner_t *partner = *place;
        vector_each (parcel, &partner->owed)
            vector_free(&parcel->contents);
        vector_free(&partner->owed);
        free(partner->name);
        free(partner);
    }
    vector_free(&ledger->partners);
}
