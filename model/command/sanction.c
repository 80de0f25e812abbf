#include "model/command/sanction.h"

#include <string.h>
#include <time.h>

#include "base/text.h"
#include "schema/codec.h"

utc_text_t utc_format(int64_t seconds)
{
    utc_text_t utc = {""};
    struct tm parts;
    if (gmtime_r(&(time_t){seconds}, &parts))
        strftime(utc.text, sizeof utc.text, "%FT%TZ", &parts);
    return utc;
}

bool sanction_holds(const sanction_t *sanction, int64_t now)
{
    return sanction->notice && (!sanction->until || now < sanction->until);
}

void sanction_set(sanction_t *sanction, const char *notice, int64_t until)
{
    free(sanction->notice);
    *sanction = (sanction_t){notice ? text_copy(notice) : NULL, until};
}

const sanction_t *address_bans_match(const address_bans_t *bans, const char *address, int64_t now)
{
    ip_t ip;
    if (bans->count && ip_parse(address, &ip))
        vector_each (ban, bans)
            if (ip_range_contains(&ban->range, &ip) && sanction_holds(&ban->sanction, now))
                return &ban->sanction;
    return NULL;
}

address_ban_t *address_bans_find(const address_bans_t *bans, const ip_range_t *range)
{
    vector_each (ban, bans)
        if (ban->range.bits == range->bits && ip_range_contains(&ban->range, &range->first))
            return ban;
    return NULL;
}

void address_bans_set(address_bans_t *bans, const ip_range_t *range, const char *notice,
                      int64_t until)
{
    if (!address_bans_find(bans, range))
        vector_push(bans, (address_ban_t){.range = *range});
    sanction_set(&address_bans_find(bans, range)->sanction, notice, until);
}

void address_bans_prune(address_bans_t *bans, int64_t now)
{
    size_t kept = 0;
    vector_each (ban, bans) {
        if (sanction_holds(&ban->sanction, now))
            bans->items[kept++] = *ban;
        else
            free(ban->sanction.notice);
    }
    bans->count = kept;
}

Tf__AddressBan *address_ban_write(const address_ban_t *ban, arena_t *arena)
{
    Tf__AddressBan *record = codec_new(&tf__address_ban__descriptor, arena);
    record->range = arena_text(arena, ip_range_format(&ban->range).text);
    record->notice = ban->sanction.notice;
    record->until = ban->sanction.until;
    return record;
}

Tf__AddressBan **address_bans_write(const address_bans_t *bans, arena_t *arena)
{
    Tf__AddressBan **records = arena_new(arena, bans->count, sizeof(Tf__AddressBan *));
    for (size_t i = 0; i < bans->count; i++)
        records[i] = address_ban_write(&bans->items[i], arena);
    return records;
}

void address_bans_apply(address_bans_t *bans, const Tf__AddressBan *record)
{
    ip_range_t range;
    problem_t ignored;
    ip_range_parse(record->range, &range, &ignored);
    address_bans_set(bans, &range, *record->notice ? record->notice : NULL, record->until);
}

bool address_bans_read(address_bans_t *bans, const Tf__Checkpoint *record)
{
    problem_t ignored;
    for (size_t i = 0; i < record->n_address_bans; i++) {
        const Tf__AddressBan *saved = record->address_bans[i];
        address_ban_t ban = {0};
        if (!ip_range_parse(saved->range, &ban.range, &ignored))
            return false;
        sanction_set(&ban.sanction, saved->notice, saved->until);
        vector_push(bans, ban);
    }
    return true;
}

void address_bans_free(address_bans_t *bans)
{
    vector_each (ban, bans)
        free(ban->sanction.notice);
    vector_free(bans);
}
